"""Abuse limits."""

import pytest

from games.actions.rooms import seating
from games.plumbing import limits
from tests.support.api import Api, at, quick_move, seat_everyone
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address


def test_two_full_tables_behind_one_router_meet_no_limit(wait, smtp):
    for table in "AB":
        players = [Api.guest(f"{table} {seat}") for seat in range(6)]
        game = players[0].do(seat_everyone(*players, rules={"dice": 2}), "start")
        for seat, player in enumerate(players):
            address = f"{table}{seat}@example.org".lower()
            add_address(player, address, smtp, deliver=send_what_is_due)
            phone = Visitor().open("/account/sign-in/").press("Sign in", code="mistyped")
            phone.press("Mail me a code", email=address)
            send_what_is_due()
            assert phone.press("Confirm", code=smtp.latest_code(address)).text("h1") == "My games"
            for _ in range(10):
                assert phone.client.get("/stream/").status_code == 200
                player.say(game, "hola")
        while (game := players[0].see(game))["status"] == "playing":
            mover = players[game["round"]["turn"]]
            mover.move(game, quick_move(mover.see(game)))


@pytest.mark.parametrize(
    ("limit", "method", "path", "body"),
    [
        ("NEW_GUESTS", "POST", "/guests/", {"name": "Eva"}),
        ("NEW_TABLES", "POST", "/games/", {}),
        ("JOINS", "POST", "/games/{room}/join/", {}),
        ("MESSAGES", "POST", "/games/{game}/chat/", {"text": "hi"}),
        ("NUDGES", "POST", "/games/{game}/nudge/", {}),
        ("REPORTS", "POST", "/games/{game}/reports/", {"about": "name", "reason": "Rude"}),
        ("NEW_STREAMS", "GET", "/me/stream/", {}),
        ("DOWNLOADS", "GET", "/me/data/", {}),
        ("TEST_NOTICES", "POST", "/notifications/test/", {}),
        ("WRONG_PASSWORDS", "POST", "/sign-in/password/", {"email": "a@b.org", "password": "x"}),
    ],
)
def test_each_limit_is_enforced(wait, monkeypatch, ana, beto, game, limit, method, path, body):
    room = ana.create(visibility="public")
    wait(hours=1)
    monkeypatch.setattr(limits, limit, limits.Limit(limit, 0, 60))
    about = {"player": ana.id} if limit == "REPORTS" else {}
    answer = beto.request(method, path.format(game=game["id"], room=room["id"]), body | about)
    assert (answer.status_code, answer["Retry-After"]) == (429, "60")


def test_one_address_cannot_be_flooded_with_codes(wait, ana, smtp):
    add_address(ana, "ana@example.org", smtp, deliver=send_what_is_due)
    asks = [
        Api().request("POST", "/sign-in/email/", {"email": "ana@example.org"}) for _ in range(5)
    ]
    assert [each.status_code for each in asks] == [202, 202, 202, 429, 429]


@pytest.mark.parametrize(
    ("proxies", "forwarded", "statuses"),
    [
        (0, ["198.51.100.1", "198.51.100.2"], [201, 429]),
        (1, ["198.51.100.1", "198.51.100.2"], [201, 201]),
        (1, ["198.51.100.1, 203.0.113.9", "198.51.100.2, 203.0.113.9"], [201, 429]),
        (1, ["2001:db8::1", "2001:db8::2"], [201, 429]),
    ],
)
def test_a_forged_header_is_no_new_address(
    wait, settings, monkeypatch, proxies, forwarded, statuses
):
    settings.ALLAUTH_TRUSTED_PROXY_COUNT = proxies
    monkeypatch.setattr(limits, "NEW_GUESTS", limits.Limit("guests", 1, 60))
    sent = (
        Api().request("POST", "/guests/", {"name": "Eva"}, headers={"X-Forwarded-For": each})
        for each in forwarded
    )
    assert [each.status_code for each in sent] == statuses


def test_open_tables_are_capped(monkeypatch, ana, beto):
    monkeypatch.setattr(seating, "MOST_OPEN_TABLES", 1)
    mine, theirs = ana.create(), beto.create(visibility="public")
    assert ana.refused("POST", "/games/") == ana.cannot(theirs, "join") == "403 forbidden"
    ana.ok("POST", at(mine, "cancel"))
    assert ana.join(theirs)["you"]
