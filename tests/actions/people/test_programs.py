"""Players who have declared that they are programs."""

from urllib.parse import unquote

import pytest
from allauth.account.models import EmailAddress

from tests.support.api import Api, at, play_out, start_game
from tests.support.clubs import make_club, of
from tests.support.staff import row_of, signed_in

MARKED = "\U0001f916 Uno"


@pytest.fixture
def uno(db):
    return Api.guest("Uno", program=True)


def with_addresses(*players):
    for each in players:
        address = f"{each.id}@example.org".lower()
        EmailAddress.objects.create(user=row_of(each), email=address, verified=True, primary=True)


def test_the_mark_is_for_good_and_is_wherever_the_name_is(ana, uno):
    assert uno.refused("PATCH", "/me/", {"program": False}) == "400 invalid"
    assert ana.refused("PATCH", "/me/", {"name": MARKED}) == "400 invalid"
    game, club = start_game(ana, uno, rules={"dice": 1}), make_club(ana, uno)
    uno.say(game, "Hola")
    play_out(game, [ana, uno])
    for seats in (ana.see(game)["seats"], ana.get(at(game, "export"))["seats"]):
        assert [(each["name"], each["program"]) for each in seats] == [
            ("Ana", False),
            ("Uno", True),
        ]
    assert ana.get(f"/players/{uno.id}/")["program"] is uno.get("/me/")["program"] is True
    assert MARKED in [each["name"] for each in ana.get(of(club))["members"]]
    browser, table = signed_in(row_of(ana)), f"/t/{game['id']}/"
    pages = ("/", table, f"{table}replay/", f"{table}export.txt", f"/c/{club['id']}/members/")
    for address in (*pages, f"/players/{uno.id}/", f"/players/{ana.id}/"):
        page = unquote(browser.get(address).content.decode())
        assert page.count("Uno") == page.count(MARKED) > 0, address


def test_programs_are_rated_among_themselves(ana, uno):
    dos = Api.guest("Dos", program=True)
    with_addresses(ana, uno, dos)
    for host, guest in ((ana, uno), (uno, ana)):
        game = host.create(rated=True)
        assert guest.cannot(game, "join", invite=game["invite"]) == "403 forbidden"
        guest.join(game := host.create())
        assert host.refused("PATCH", at(game), {"rated": True}) == "403 forbidden"
    uno.ok("PATCH", "/me/", {"challenges_from": "everyone"})
    assert ana.refused("POST", f"/players/{uno.id}/challenge/", {"rated": True}) == "403 forbidden"
    play_out(start_game(uno, dos, rated=True, rules={"dice": 1}), [uno, dos])
    assert ana.get("/leaderboard/")["results"] == []
    assert {each["id"] for each in ana.get("/leaderboard/?of=programs")["results"]} == {
        uno.id,
        dos.id,
    }


def test_no_merge_sheds_or_spreads_the_mark(ana, uno):
    assert ana.refused("POST", "/me/merge/", {"token": uno.token}) == "400 invalid"
    assert uno.refused("POST", "/me/merge/", {"token": ana.token}) == "400 invalid"
