"""`manage.py verify_game`."""

import json
from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from tests.support.api import at, play_out, start_game

pytestmark = pytest.mark.once


@pytest.fixture
def verify(tmp_path):
    def run(content):
        saved = content if isinstance(content, bytes) else json.dumps(content).encode()
        (tmp_path / "game.json").write_bytes(saved)
        call_command("verify_game", tmp_path / "game.json", stdout=(said := StringIO()))
        return said.getvalue()

    return run


@pytest.fixture
def export(ana, beto, cleo):
    game = start_game(ana, beto, cleo, rules={"dice": 2})
    cleo.do(game, "resign")
    return ana.get(at(play_out(game, [ana, beto, cleo]), "export"))


def last(export, kind):
    return [event for event in export["events"] if event["type"] == kind][-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_true_record_passes_without_the_database(
    verify, export, django_assert_num_queries, encoding
):
    with django_assert_num_queries(0):
        assert verify(json.dumps(export).encode(encoding)).startswith("Verified.")


def test_a_game_in_play_passes_and_says_what_is_still_hidden(verify, ana, game):
    ana.move(game, "2x3")
    assert "round 1 are still hidden" in verify(ana.get(at(game, "export")))


def test_any_altered_die_fails(verify, export):
    for reveal in (event for event in export["events"] if event["type"] == "reveal"):
        for cup in reveal["cups"]:
            for index, die in enumerate(cup):
                cup[index] = die % 6 + 1
                with pytest.raises(CommandError, match="do not match the commitment"):
                    verify(export)
                cup[index] = die


@pytest.mark.parametrize(
    ("tamper", "fault"),
    [
        (lambda game: last(game, "bid").update(quantity=9), "illegal .too_many"),
        (lambda game: last(game, "bid").update(seat=2), "illegal .not_your_turn"),
        (lambda game: last(game, "reveal").update(count=9), "count is 9"),
        (lambda game: last(game, "reveal").update(salt="00"), "commitment"),
        (lambda game: last(game, "reveal")["cups"][2].append(1), "not the dice that"),
        (lambda game: last(game, "bid").update(type="Bid"), "does not know: 'Bid'"),
        (lambda game: game["rules"].update(dice=None), "the rule dice is wrong"),
        (lambda game: game.update(winner=2), "Its result is not"),
        (lambda game: game["events"].pop(), "a finished should follow"),
        (lambda game: game["events"].pop(5), "not all there"),
        (lambda game: game.pop("rules"), "'rules' is missing"),
        (lambda game: game.update(events=[7]), "damaged"),
        (lambda game: game.update(format_version=2), "cannot read"),
    ],
)
def test_a_false_record_fails_and_says_where(verify, export, tamper, fault):
    tamper(export)
    with pytest.raises(CommandError, match=fault):
        verify(export)


@pytest.mark.parametrize("content", [b"", b"Ana's table", b"[]", b"\xff\xff\xff", b"[" * 100_000])
def test_what_is_not_a_saved_game_is_named_as_such(verify, content):
    with pytest.raises(CommandError, match="is not"):
        verify(content)


def test_a_game_lost_by_the_gap_and_played_by_the_bell_passes(verify, wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo, pace="one_week")
    for _ in range(8):
        wait(days=1)
    record = ana.get(at(game, "export"))
    assert record["status"] == "finished"
    assert verify(record)
    last(record, "reveal")["changes"][0]["delta"] -= 1
    with pytest.raises(CommandError):
        verify(record)
