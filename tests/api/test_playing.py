"""Moves, reveals and resignations."""

import hashlib
import subprocess
import sys

import pytest

from games.engine.deal import SealedCups
from games.engine.replay import replay
from games.models import Game, deal
from tests.support.api import play_out, spoken, start_game
from tests.support.dice import everything_stored, load_cups
from tests.support.environment import ROOT


def test_only_the_player_in_turn_is_offered_moves(ana, beto, game):
    assert ana.move(game, "3x4")["you"]["legal"] is None
    assert beto.see(game)["you"]["legal"] == {
        "least": {"1": 2, "2": 4, "3": 4, "4": 4, "5": 3, "6": 3},
        "most": 10,
        "calls": ["dudo", "calza"],
    }


def test_a_call_lifts_the_cups_and_deals_again(ana, beto, game):
    load_cups(game, "22356", "14456")
    ana.move(game, "3x5")
    after = beto.move(game, "dudo")
    assert after["last_reveal"] | {"salt": "", "commitment": ""} == {
        "round": 1,
        "palifico": False,
        "call": "dudo",
        "caller": 1,
        "bid": {"seat": 0, "quantity": 3, "face": 5},
        "count": 3,
        "cups": [[2, 2, 3, 5, 6], [1, 4, 4, 5, 6]],
        "changes": [{"seat": 1, "delta": -1}],
        "matchsticks": [],
        "commitment": "",
        "salt": "",
        "stand_in": False,
        "stand_in_lost": False,
        "planned": [],
    }
    assert [after["round"][key] for key in ("number", "turn", "bids")] == [2, 1, []]
    assert len(after["you"]["dice"]) == 4


def test_a_right_calza_at_full_dice_changes_nothing(ana, beto, game):
    load_cups(game, "22356", "14456")
    ana.move(game, "3x5")
    assert beto.move(game, "calza")["last_reveal"]["changes"] == []


@pytest.mark.parametrize(
    ("move", "detail"),
    [
        ("4x4", "After 2 aces, fours start at 5."),
        ("11x6", "There are only 10 dice on the table."),
        ("pika", "This table plays without Pika."),
    ],
)
def test_an_illegal_move_is_told_what_would_be_right(ana, beto, game, move, detail):
    version = ana.move(game, "2x1")["version"]
    before = everything_stored()
    assert beto.cannot(game, "moves", version=version, **spoken(move)) == "422 illegal_move"
    assert beto.problem["detail"] == detail
    assert everything_stored() == before


def test_the_checks_run_in_their_documented_order(ana, beto, cleo):
    private, public = start_game(ana, beto), start_game(ana, beto, visibility="public")
    version = public["version"]
    malformed = {"version": 0, "type": "bid", "quantity": 99, "face": 7}
    illegal = malformed | {"face": 6}
    assert cleo.cannot(private, "moves", **malformed) == "404 not_found"
    assert cleo.cannot(public, "moves", **malformed) == "400 invalid"
    assert cleo.cannot(public, "moves", **illegal) == "403 forbidden"
    assert beto.cannot(public, "moves", **illegal) == "409 stale_version"
    assert beto.cannot(public, "moves", **illegal | {"version": version}) == "409 not_your_turn"
    assert ana.cannot(public, "moves", **illegal | {"version": version}) == "422 illegal_move"
    cleo.token = "wrong"
    assert cleo.cannot(private, "moves", **malformed) == "401 not_authenticated"
    assert cleo.cannot(private, "moves", padding="x" * 70_000) == "413 too_large"


def test_there_are_no_moves_before_the_start_or_after_the_end(ana, beto, game):
    for still in (ana.create(), play_out(game, [ana, beto])):
        assert ana.cannot(still, "moves", version=still["version"], type="dudo") == (
            "409 wrong_status"
        )


def test_a_repeated_move_happens_once_even_after_the_game_has_ended(ana, beto, game):
    first = {"version": game["version"], **spoken("2x3")}
    assert ana.do(game, "moves", **first) == ana.do(game, "moves", **first)
    assert ana.cannot(game, "moves", **first | {"face": 4}) == "409 stale_version"
    assert beto.cannot(game, "moves", **first) == "409 stale_version"
    ended = play_out(game, [ana, beto])
    assert ana.do(game, "moves", **first) == ended


def test_the_call_that_ends_a_game_is_safe_to_repeat(ana, beto):
    game = start_game(ana, beto, rules={"dice": 1})
    call = {"version": ana.move(game, "2x6")["version"], "type": "dudo"}
    assert beto.do(game, "moves", **call) == beto.do(game, "moves", **call)
    assert [event["type"] for event in ana.events(game)][-3:] == [
        "reveal",
        "eliminated",
        "finished",
    ]


def test_a_version_from_the_future_is_stale(ana, game):
    ahead = game["version"] + 1
    assert ana.cannot(game, "moves", version=ahead, **spoken("2x3")) == "409 stale_version"


def test_resigning_voids_the_round(ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    ana.move(game, "2x3")
    after = cleo.do(game, "resign")
    reveal = after["last_reveal"]
    assert [reveal[key] for key in ("call", "caller", "bid", "count")] == [None] * 4
    assert [(seat["dice_count"], seat["place"]) for seat in after["seats"]] == [
        (5, None),
        (5, None),
        (0, 3),
    ]
    assert (after["round"]["number"], after["round"]["turn"], after["you"]["dice"]) == (2, 0, [])
    assert cleo.do(game, "resign") == after


def test_when_one_of_two_resigns_the_other_wins(ana, beto, game):
    after = ana.do(game, "resign")
    assert (after["status"], after["winner"]) == ("finished", 1)
    assert ana.do(game, "resign") == after
    assert beto.notices() == ["finished"]


def test_every_reveal_opens_the_commitment_made_at_its_deal(ana, beto, cleo):
    game = play_out(start_game(ana, beto, cleo), [ana, beto, cleo])
    promised = [event["commitment"] for event in ana.events(game, "round_started")]
    reveals = ana.events(game, "reveal")
    assert len({reveal["salt"] for reveal in reveals}) == len(promised) > 8
    for reveal, commitment in zip(reveals, promised, strict=True):
        cups = ",".join("".join(map(str, cup)) for cup in reveal["cups"])
        assert len(bytes.fromhex(reveal["salt"])) == 16
        assert hashlib.sha256(f"{reveal['salt']}|{cups}".encode()).hexdigest() == commitment


def test_the_stored_story_and_deals_replay_to_the_stored_state(ana, beto, cleo, wait):
    game = start_game(ana, beto, cleo, preset="strict")
    for day in range(12):
        wait(days=1)
        if ana.see(game)["status"] == "playing":
            ana.do(game, "back")
        if day == 4:
            cleo.do(game, "resign")
        row = Game.objects.get()
        deals = deal.Deal.objects.order_by("round").values_list("cups", "salt")
        dealt = [SealedCups(tuple(map(tuple, cups)), salt) for cups, salt in deals]
        assert replay(row.rules, ana.events(game), dealt).score == row.score


def test_events_count_from_one_and_are_the_same_for_everyone(ana, beto, game):
    ended = play_out(game, [ana, beto])
    events = ana.events(game)
    assert events == beto.events(game)
    assert [event["seq"] for event in events] == list(range(1, ended["last_seq"] + 1))
    assert events[-1]["version"] == ended["version"]


def test_real_dice_come_from_the_operating_system():
    code = "from games.actions.table import chance; print(type(chance).__name__)"
    command = [sys.executable, "manage.py", "shell", "--no-imports", "--command", code]
    assert subprocess.check_output(command, cwd=ROOT, text=True).strip() == "SystemRandom"
