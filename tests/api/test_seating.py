"""The waiting room."""

from random import Random

import pytest

from games.actions import table
from tests.support.api import at, seat_everyone, start_game


def names(game):
    return [seat["name"] for seat in game["seats"]]


def test_joining_again_changes_nothing_even_once_started(ana, beto):
    game = ana.create()
    assert beto.join(game) == beto.join(game)
    ana.do(game, "start")
    assert beto.join(game) == beto.see(game)


def test_an_invite_works_as_it_is_pasted(ana, beto):
    game = ana.create()
    assert beto.do(game, "join", invite=f" {game['invite'].upper()}. ")["you"]["seat"] == 1


@pytest.mark.parametrize("body", [{}, {"invite": "wrong"}, {"invite": 7}, {"invite": "\0"}])
def test_a_private_game_is_not_found_without_its_invite(ana, beto, body):
    assert beto.cannot(ana.create(), "join", **body) == "404 not_found"


def test_a_public_game_needs_no_invite(ana, beto):
    assert names(beto.do(ana.create(visibility="public"), "join")) == ["Ana", "Beto"]


def test_a_full_table_refuses_more_and_does_not_start_itself(ana, beto, cleo):
    game = seat_everyone(ana, beto, max_players=2)
    assert game["status"] == "waiting"
    assert cleo.cannot(game, "join", invite=game["invite"]) == "409 table_full"
    assert ana.cannot(game, "bots", level="easy") == "409 table_full"


def test_a_started_game_cannot_be_joined(cleo, game):
    assert cleo.cannot(game, "join", invite=game["invite"]) == "409 wrong_status"


def test_one_player_cannot_start(ana):
    assert ana.cannot(ana.create(), "start") == "409 not_enough_players"


HOSTS_COMMANDS = [
    ("bots", {"level": "easy"}),
    ("start", {}),
    ("cancel", {}),
    ("seats/shuffle", {}),
    ("seats/order", {"order": [1, 0]}),
    ("seats/remove", {"seat": 1}),
]


@pytest.mark.parametrize(("command", "body"), HOSTS_COMMANDS)
def test_only_the_host_arranges_a_table_and_only_while_it_waits(ana, beto, cleo, command, body):
    def attempt(player):
        versioned = {"version": ana.see(game)["version"]} if body.keys() - {"level"} else {}
        return player.cannot(game, command, **body, **versioned)

    game = seat_everyone(ana, beto, visibility="public")
    assert attempt(beto) == attempt(cleo) == "403 forbidden"
    ana.do(game, "start")
    assert attempt(ana) == "409 wrong_status"


def test_bots_have_a_level_and_names_of_their_own(ana):
    game = ana.create()
    for level in ("easy", "normal", "expert"):
        game = ana.do(game, "bots", level=level)
    assert [seat["bot"] for seat in game["seats"]] == [None, "easy", "normal", "expert"]
    assert [seat["player"] for seat in game["seats"]] == [ana.id, None, None, None]
    assert len(set(names(game))) == 4


def test_a_repeated_key_seats_one_bot(ana):
    game = ana.create(max_players=2)
    for _ in range(2):
        seen = ana.ok("POST", at(game, "bots"), {"level": "easy"}, headers={"Idempotency-Key": "k"})
        assert len(seen["seats"]) == 2


def test_leaving_frees_the_seat_and_is_safe_to_repeat(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    left = beto.do(game, "resign")
    assert (names(left), left["you"], left["invite"]) == (["Ana", "Cleo"], None, None)
    assert beto.do(game, "resign") == left
    assert cleo.see(game)["you"]["seat"] == 1
    assert beto.refused("GET", at(game)) == "404 not_found"


def test_leaving_again_works_for_as_long_as_the_invite_that_they_hold(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    beto.do(game, "resign")
    ana.do(game, "start")
    assert beto.do(game, "resign") == beto.get(f"{at(game)}?invite={game['invite']}")
    ana.do(game, "invite")
    assert beto.cannot(game, "resign") == "404 not_found"


def test_a_leaving_host_hands_over_to_the_next_person(ana, beto):
    game = ana.do(ana.create(), "bots", level="easy")
    beto.join(game)
    ana.do(game, "resign")
    assert beto.see(game)["host"] == 1
    assert beto.notices() == ["hosting"]
    assert beto.do(game, "start")["status"] == "playing"


def test_a_table_with_no_people_left_is_cancelled(ana):
    game = ana.do(ana.create(), "bots", level="easy")
    assert ana.do(game, "resign")["status"] == "cancelled"


def test_cancelling_tells_the_others(ana, beto):
    game = seat_everyone(ana, beto)
    assert ana.do(game, "cancel")["status"] == "cancelled"
    assert beto.notices() == ["cancelled"]
    assert ana.cannot(game, "start") == "409 wrong_status"


def test_the_host_removes_a_player_by_the_seat_they_saw(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    assert ana.cannot(game, "seats/remove", version=game["version"], seat=0) == "400 invalid"
    assert ana.cannot(game, "seats/remove", version=game["version"], seat=3) == "400 invalid"
    assert names(ana.do(game, "seats/remove", version=game["version"], seat=1)) == ["Ana", "Cleo"]
    assert ana.cannot(game, "seats/remove", version=game["version"], seat=1) == "409 stale_version"
    assert beto.notices() == ["removed"]


def test_the_host_keeps_hosting_in_a_new_order(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    assert (
        ana.cannot(game, "seats/order", version=game["version"], order=[0, 0, 1]) == "400 invalid"
    )
    ordered = ana.do(game, "seats/order", version=game["version"], order=[2, 0, 1])
    assert (names(ordered), ordered["host"]) == (["Cleo", "Ana", "Beto"], 1)


def test_shuffling_reaches_every_order(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    assert len({tuple(names(ana.do(game, "seats/shuffle"))) for _ in range(30)}) == 6


def test_any_seat_may_be_drawn_to_open(ana, beto, cleo, monkeypatch):
    monkeypatch.setattr(table, "chance", Random(1))
    assert {start_game(ana, beto, cleo)["round"]["turn"] for _ in range(12)} == {0, 1, 2}
