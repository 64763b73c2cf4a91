"""Search engines may list the public pages, and nothing else."""

import pytest
from django.test import Client

from tests.support.api import at
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address


def robots(address, client=None):
    answer = (client or Client()).get(address)
    return answer.status_code, answer.headers.get("X-Robots-Tag")


@pytest.mark.parametrize(
    "address",
    [
        *("/", "/rules/", "/first-round/", "/odds/", "/bots/", "/leaderboard/", "/lobby/"),
        *("/puzzle/", "/puzzle/1/", "/puzzles/", "/api/v1/docs/"),
    ],
)
def test_a_public_page_may_be_listed(wait, address):
    assert robots(address) == (200, None)


def test_tables_clubs_and_the_links_to_them_are_not(ana, game, club):
    public = ana.create(visibility="public")
    table, member = f"/t/{game['id']}/", Visitor.signed_in_as(ana).client
    for address in (
        f"{table}?invite={game['invite']}",
        f"{table}replay/?invite={game['invite']}",
        f"{table}export.txt?invite={game['invite']}",
        f"/join/{public['invite']}",
        f"/t/{public['id']}/",
        f"/club/{club['invite']}",
        "/account/sign-in/",
        "/admin/login/",
    ):
        assert robots(address) == (200, "noindex"), address
    assert robots(f"/c/{club['id']}/", member) == (200, "noindex")


def test_neither_path_of_the_api_nor_an_error_is(ana, game):
    for route in (at(game), "/me/"):
        assert ana.request("GET", route)["X-Robots-Tag"] == "noindex"
    for address in ("/no/such/page/", "/puzzle/999999/", "/players/nobody/"):
        assert robots(address) == (404, "noindex")


def test_a_profile_may_be_listed_only_while_it_is_an_accounts(ana, beto, smtp, mod):
    def of(player):
        return robots(f"/players/{player.id}/")

    assert of(ana) == (200, "noindex")
    for player in (ana, beto):
        add_address(player, f"{player.id}@example.org", smtp, deliver=send_what_is_due)
        assert of(player) == (200, None)
    ana.ok("DELETE", "/me/email/")
    mod.sanction(beto, "ban")
    assert of(ana) == of(beto) == (200, "noindex")
