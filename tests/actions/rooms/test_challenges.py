"""Asking one player for a game."""

import pytest

from tests.support.api import Api, at, play_out, start_game
from tests.support.clubs import make_club


@pytest.fixture
def met(ana, beto):
    return play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto])


def refusal(challenger, rival, **settings):
    return challenger.refused("POST", f"/players/{rival.id}/challenge/", settings)


def latest(player):
    return player.get("/notifications/")["results"][0]


def test_a_challenge_keeps_a_seat_and_joining_starts_it(ana, beto, met):
    game = ana.challenge(beto, preset="perudo", pace="classic")
    assert (game["origin"], game["max_players"], game["preset"]) == ("challenge", 2, "perudo")
    assert [seat["away"] for seat in game["seats"]] == [False, True]
    assert latest(beto)["text"] == "Ana challenged you to a game"
    assert ana.challenge(beto, preset="perudo", pace="classic")["id"] == game["id"]
    assert Api.guest("Cleo").cannot(game, "join", invite=game["invite"]) == "409 table_full"
    assert ana.cannot(game, "start") == "409 not_enough_players"
    assert ana.refused("PATCH", at(game), {"preset": "dudo"}) == "409 wrong_status"
    assert beto.do(game, "join")["status"] == "playing"
    assert "begun" in ana.notices()


def test_declining_ends_it_with_one_notice(ana, beto, met):
    game, before = ana.challenge(beto), ana.notices()
    assert beto.do(game, "resign")["status"] == beto.do(game, "resign")["status"] == "cancelled"
    assert ana.notices() == [*before, "declined"]
    assert latest(ana)["text"] == "Your challenge at Ana's table was turned down"


@pytest.mark.parametrize("command", ["cancel", "resign"])
def test_it_can_be_withdrawn(ana, beto, met, command):
    game = ana.challenge(beto)
    assert ana.do(game, command)["status"] == "cancelled"
    assert beto.do(game, "join")["status"] == "cancelled"


def test_it_lapses_after_two_weeks(wait, ana, beto, met):
    game = ana.challenge(beto)
    wait(days=13)
    assert ana.see(game)["status"] == "waiting"
    wait(days=1, seconds=1)
    assert (ana.see(game)["status"], ana.notices()[-1]) == ("cancelled", "unanswered")


def test_who_may_challenge(ana, beto, met):
    mate, stranger = Api.guest("Cleo"), Api.guest("Dora")
    make_club(beto, mate)
    stranger.join(beto.create())
    assert refusal(stranger, beto) == refusal(beto, beto) == "403 forbidden"
    assert mate.challenge(beto)["status"] == "waiting"
    beto.ok("PATCH", "/me/", {"challenges_from": "everyone"})
    assert stranger.challenge(beto)["status"] == "waiting"
    beto.ok("PATCH", "/me/", {"challenges_from": "nobody"})
    assert refusal(ana, beto) == "403 forbidden"
    assert beto.get("/me/data/")["account"]["challenges_from"] == "nobody"


def test_a_block_looks_like_a_no_and_then_like_a_closed_door(ana, beto, met):
    game, stranger = ana.challenge(beto), Api.guest("Dora")
    beto.ok("PUT", f"/me/blocks/{ana.id}/")
    assert (ana.see(game)["status"], ana.notices()[-1]) == ("cancelled", "declined")
    assert refusal(ana, beto) == refusal(stranger, beto) == "403 forbidden"
    assert ana.problem == stranger.problem


def test_bad_terms_make_nothing(ana, beto, met):
    assert refusal(ana, beto, max_players=3) == "400 invalid"
    assert refusal(ana, beto, rated=True) == "403 forbidden"
    assert [each["id"] for each in ana.get("/games/")["results"]] == [met["id"]]


def test_challenges_are_limited(ana, beto, met):
    for _ in range(20):
        ana.do(ana.challenge(beto), "cancel")
    assert refusal(ana, beto) == "429 rate_limited"


@pytest.mark.parametrize("leaver", [0, 1])
def test_a_deletion_ends_it(ana, beto, met, leaver):
    game, both = ana.challenge(beto), [ana, beto]
    both.pop(leaver).ok("DELETE", "/me/")
    assert both[0].see(game)["status"] == "cancelled"


def test_a_merge_carries_it_or_ends_it_if_both_are_one(ana, beto, met):
    game, account = ana.challenge(beto), Api.guest("Cleo")
    account.ok("POST", "/me/merge/", {"token": beto.token})
    assert account.see(game)["seats"][1]["away"]
    ana.ok("POST", "/me/merge/", {"token": account.token})
    assert ana.see(game)["status"] == "cancelled"


def test_a_profile_has_my_record(ana, beto, met):
    [line] = ana.get(f"/players/{beto.id}/")["head_to_head"]
    assert (line["id"], line["games"], line["behind"]) == (ana.id, 1, int(met["winner"] == 0))
