"""Requests that arrive together, each on its own database connection."""

from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from functools import partial
from threading import Barrier

import pytest
from django.db import connection
from django.utils import timezone

from games.actions.upkeep import clock, integrity
from games.models import Game, Pulse
from tests.support.api import Api, at, seat_everyone, spoken, start_game
from tests.support.at_once import cups_of, deal_at_once, move_in

pytestmark = pytest.mark.django_db(transaction=True)


def race(*runners):
    line = Barrier(len(runners))

    def run(runner):
        try:
            connection.ensure_connection()
            line.wait()
            return runner()
        finally:
            connection.close()

    with ThreadPoolExecutor(len(runners)) as pool:
        return list(pool.map(run, runners))


def posting(player, game, command, **body):
    return partial(player.request, "POST", at(game, command), body)


def outcomes(responses):
    return Counter(response.json().get("code", "ok") for response in responses)


def test_of_sixteen_different_moves_on_one_version_one_wins(ana, game):
    bids = [f"{quantity}x{face}" for quantity in range(1, 5) for face in range(2, 6)]
    answers = race(
        *(posting(ana, game, "moves", version=game["version"], **spoken(bid)) for bid in bids)
    )
    assert outcomes(answers) == {"ok": 1, "stale_version": 15}
    [winner] = [bid for bid, answer in zip(bids, answers, strict=True) if answer.status_code == 200]
    assert [f"{bid['quantity']}x{bid['face']}" for bid in ana.events(game, "bid")] == [winner]


def test_a_double_tap_is_one_move_and_both_taps_hear_yes(ana, beto, game):
    version = ana.move(game, "2x3")["version"]
    answers = race(*[posting(beto, game, "moves", version=version, type="dudo")] * 8)
    assert outcomes(answers) == {"ok": 8}
    assert len(ana.events(game, "reveal")) == 1
    assert sum(seat["dice_count"] for seat in ana.see(game)["seats"]) == 9


@pytest.mark.parametrize("on_timeout", ["stand_in", "forfeit"])
def test_a_move_against_its_time_out_has_one_outcome(wait, time_machine, ana, beto, on_timeout):
    for _ in range(8):
        game = start_game(ana, beto, clock={"on_timeout": on_timeout})
        time_machine.shift(timedelta(days=1))
        tick = partial(clock.tick, game_id=game["id"])
        move = posting(ana, game, "moves", version=game["version"], **spoken("9x2"))
        answer, *_ = race(move, tick, tick)
        after = ana.see(game)
        mine = [{"seat": 0, "quantity": 9, "face": 2}]
        played = after["round"] is not None and after["round"]["bids"] == mine
        told = [
            each for each in ana.get("/notifications/")["results"] if each["game"] == game["id"]
        ]
        assert after["version"] == game["version"] + 1
        assert answer.status_code == (200 if played else 409)
        assert [each["kind"] for each in told].count("timeout") == (0 if played else 1)


def test_the_last_seat_goes_to_one_of_many(ana):
    game = ana.create(max_players=2)
    guests = [Api.guest(f"Guest {number}") for number in range(6)]
    answers = race(*(posting(guest, game, "join", invite=game["invite"]) for guest in guests))
    assert outcomes(answers) == {"ok": 1, "table_full": 5}


def test_a_join_against_the_start_leaves_every_seat_with_a_cup(ana, beto, cleo):
    for _ in range(5):
        game = seat_everyone(ana, beto)
        joined, _ = race(
            posting(cleo, game, "join", invite=game["invite"]), posting(ana, game, "start")
        )
        [dealt] = ana.events(game, "round_started")
        assert len(dealt["dice_counts"]) == len(ana.see(game)["seats"])
        assert len(dealt["dice_counts"]) == (3 if joined.status_code == 200 else 2)


def test_two_resignations_at_once_leave_a_winner(ana, beto, game):
    answers = race(posting(ana, game, "resign"), posting(beto, game, "resign"))
    assert outcomes(answers) == {"ok": 1, "wrong_status": 1}
    assert sorted(seat["place"] for seat in ana.see(game)["seats"]) == [1, 2]


def test_one_key_sent_many_times_at_once_makes_one_table(ana):
    create = partial(ana.request, "POST", "/games/", headers={"Idempotency-Key": "tap"})
    assert outcomes(race(*[create] * 6)) == {"ok": 6}
    assert Game.objects.count() == 1


def test_a_transfer_code_signs_in_one_of_many(ana):
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    redeem = partial(Api().request, "POST", "/sign-in/code/", {"code": code})
    assert outcomes(race(*[redeem] * 6)) == {"ok": 1, "invalid": 5}


@pytest.mark.parametrize("attempt", range(3))
def test_a_bell_rings_once_and_a_racing_move_is_kept_or_refused(
    wait, time_machine, ana, beto, attempt
):
    game = start_game(ana, beto, clock={"round_seconds": 60})
    wait(seconds=59)
    time_machine.shift(timedelta(seconds=1))
    ring = partial(clock.tick, game_id=game["id"])
    move = posting(ana, game, "moves", version=game["version"], **spoken("1x2"))
    answer, *_ = race(move, ring, ring, ring)
    assert ana.events(game, "bid")[0]["stand_in"] == (answer.status_code == 409)
    assert [each["round"] for each in ana.events(game, "reveal")] == [1]


def test_six_players_move_in_different_rounds_at_once():
    players = [Api.guest(name) for name in "ABCDEF"]
    game = deal_at_once(*players)
    moves = [posting(p, game, "moves", **move_in(cup)) for p in players for cup in cups_of(p, game)]
    assert outcomes(race(*moves)) == {"ok": 18}
    calls = [posting(p, game, "moves", **move_in(cup)) for p in players for cup in cups_of(p, game)]
    assert outcomes(race(*calls)) == {"ok": 18}
    seen = players[0].see(game)
    assert (seen["status"], sum(seat["matchsticks"] for seat in seen["seats"])) == ("finished", 18)
    assert integrity.fault_in(game["id"]) == ""


def test_a_move_as_the_games_bell_rings_is_played_or_refused(wait, time_machine, ana, beto):
    for _ in range(3):
        game = deal_at_once(ana, beto, rounds=6, clock={"turn_seconds": None})
        cups = cups_of(ana, game)
        time_machine.shift(timedelta(days=7))
        Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})

        def ring(game=game):
            for _ in range(6):
                clock.tick(game_id=game["id"])

        moves = [posting(ana, game, "moves", **move_in(cup, "3x6")) for cup in cups]
        *answers, _, _ = race(*moves, ring, ring)
        by_hand = [each["round"] for each in ana.events(game, "bid") if not each["stand_in"]]
        accepted = [c["number"] for c, a in zip(cups, answers, strict=True) if a.status_code == 200]
        assert {answer.status_code for answer in answers} <= {200, 409}
        assert sorted(by_hand) == accepted
        assert (ana.see(game)["status"], integrity.fault_in(game["id"])) == ("finished", "")


@pytest.mark.parametrize("pace", ["evening", "all_at_once"])
def test_people_who_ask_for_a_game_together_and_twice_are_paired_once(pace):
    players = [Api.guest(f"Player {number}") for number in range(6)]
    taps = [partial(each.seek, pace) for each in players for _ in range(2)]
    answers = race(*taps)
    assert [game["id"] for game in answers[::2]] == [game["id"] for game in answers[1::2]]
    assert list(Game.objects.values_list("status", flat=True)) == ["playing"] * 3
    assert [len(each.get("/games/")["results"]) for each in players] == [1] * 6
