import re
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from games.accounts.models import Player
from tests.support.dice import stored_deal
from tests.support.pages import Visitor

GAMES, EVENTS, PLAYERS = "/admin/games/game/", "/admin/games/event/", "/admin/accounts/player/"


def found(client, listing, words):
    return list(client.get(listing, {"q": words}).context["cl"].result_list)


def test_one_command_makes_a_moderator_who_can_sign_in(db, client):
    call_command("make_moderator", " Inés ", stdout=(said := StringIO()))
    password = re.search(r"password: (\S+)", said.getvalue())[1]
    client.post("/admin/login/", {"username": "Inés", "password": password})
    assert client.get(GAMES).status_code == 200
    assert not Player.objects.get().is_superuser


@pytest.mark.parametrize("name", ["", "two words", "x" * 41])
def test_a_name_that_could_not_sign_in_is_refused(db, name):
    with pytest.raises(CommandError):
        call_command("make_moderator", name)


def test_a_player_cannot_enter(ana):
    assert Visitor.signed_in_as(ana).open(GAMES).address.startswith("/admin/login/")


def test_a_game_is_found_by_its_name_id_invite_or_players(moderator, beto, cleo, game):
    cleo.create()
    for words in ("ana's", game["id"], game["invite"], "BETO", beto.id):
        assert [each.pk for each in found(moderator, GAMES, words)] == [game["id"]]


def test_players_and_events_are_found_and_read(moderator, ana, game):
    ana.move(game, "2x3")
    [player] = found(moderator, PLAYERS, "ana")
    [bid] = found(moderator, EVENTS, f"{game['id']} bid")
    assert ana.id in moderator.get(f"{PLAYERS}{player.pk}/change/").text
    assert "quantity" in moderator.get(f"{EVENTS}{bid.pk}/change/").text
    assert "Beto" in moderator.get(f"{GAMES}{game['id']}/change/").text


def test_cancelling_a_game_stops_it_and_shows_no_cup(moderator, wait, ana, beto, game):
    cancel = f"{GAMES}{game['id']}/cancel/"
    assert "../cancel/" in moderator.get(f"{GAMES}{game['id']}/change/").text
    assert moderator.get(cancel).status_code == 200
    assert ana.see(game)["status"] == "playing"
    moderator.post(cancel, {"reason": "Asked to"})
    wait(days=2)
    after = beto.see(game)
    assert (after["status"], after["round"], after["last_reveal"]) == ("cancelled", None, None)
    assert beto.events(game)[-1]["by"] == "moderator"
    assert beto.notices() == ["cancelled"]
    assert ana.cannot(game, "moves", version=after["version"], type="dudo") == "409 wrong_status"
    page = Visitor.signed_in_as(beto).open_table(game)
    assert "A moderator cancelled this game" in page.text()
    assert stored_deal(game).salt not in page.response.text


@pytest.mark.parametrize(
    "query",
    [
        f"{PLAYERS}?password__startswith=m",
        f"{GAMES}?seats__plan__isnull=0",
        f"{GAMES}?plan_at__isnull=0",
        f"{EVENTS}?game__due_at__isnull=0",
    ],
)
def test_a_list_cannot_be_filtered_by_a_secret(moderator, query):
    assert moderator.get(query).status_code == 400


@pytest.mark.parametrize("listing", [GAMES, EVENTS, PLAYERS])
def test_a_strange_search_is_no_server_error(moderator, listing):
    assert moderator.get(listing, {"q": "\0"}).status_code == 400
    assert found(moderator, listing, "%'\"\\") == []
