"""`check_games` finds damage, and the fault run's audit can fail."""

from datetime import timedelta
from io import StringIO

import pytest
from django.core.management import CommandError, call_command
from django.db.models import F

from benchmarks.faults import audit
from games.models import Event, Game, OpenRound
from tests.support.api import play_out, spoken, start_game
from tests.support.outbox import send_what_is_due
from tests.support.smtp import add_address
from tests.support.staff import row_of


def check_games(*arguments):
    call_command("check_games", *arguments, stdout=(said := StringIO()))
    return said.getvalue()


@pytest.mark.parametrize(
    ("damage", "told"),
    [
        ({"state": {"round": 1}}, "its position is not the one that its story gives"),
        ({"turn": 0}, "the wrong seat is in turn"),
        ({"due_at": None}, "the clock has lost track of it"),
    ],
)
def test_a_damaged_game_is_named_repaired_and_played_on(ana, beto, game, damage, told):
    before = ana.move(game, "2x3")
    assert "None is stuck" in check_games()
    (OpenRound if "turn" in damage else Game).objects.update(**damage)
    with pytest.raises(CommandError, match="1 of 1 games are damaged"):
        check_games()
    assert f"Game {game['id']}: {told}. Repaired." in check_games("--repair")
    assert ana.see(game)["round"]["bids"] == before["round"]["bids"]
    assert play_out(game, [ana, beto])["status"] == "finished"


def test_a_game_with_a_hole_in_its_story_is_left_to_a_moderator(ana, game):
    ana.move(game, "2x3")
    Event.objects.filter(type="bid").delete()
    before = list(Game.objects.values())
    with pytest.raises(CommandError, match="A moderator can cancel them"):
        check_games("--repair")
    assert list(Game.objects.values()) == before
    assert audit.damaged() == [game["id"]]


def test_the_audit_notices_a_lost_move(ana, game):
    sent = {"version": game["version"], **spoken("2x3")}
    assert audit.lost_moves([(game["id"], sent)]) == [game["id"]]
    ana.do(game, "moves", **sent)
    assert audit.lost_moves([(game["id"], sent)]) == []
    assert audit.lost_moves([(game["id"], sent | {"face": 4})]) == [game["id"]]


def test_the_audit_notices_a_time_out_that_is_missing_early_or_untold(wait, smtp, ana, beto):
    add_address(ana, f"{row_of(ana).pk}@example.org", smtp, deliver=send_what_is_due)
    ids = [start_game(ana, beto, clock={"turn_seconds": 20, "on_timeout": "forfeit"})["id"]]
    assert audit.unfinished(ids) == ids
    wait(seconds=20)
    assert audit.unfinished(ids) == audit.early_time_outs(ids) == []
    assert audit.untold_time_outs(ids, smtp.messages) == []
    assert audit.untold_time_outs(ids, smtp.messages[:1]) == ids
    Event.objects.filter(type="resigned").update(at=F("at") - timedelta(seconds=1))
    assert audit.early_time_outs(ids) == ids


def test_the_audit_counts_a_stand_ins_moves_only_until_the_seat_is_away(wait, ana, beto):
    ids = [start_game(ana, beto, clock={"turn_seconds": 20})["id"]]
    while audit.unfinished(ids):
        wait(seconds=20)
    assert list(audit.time_outs(ids)) == [(ids[0], 20, 20)] * 4


def test_a_position_that_lacks_a_newer_key_opens_and_is_sound(ana, beto, game):
    before = ana.move(game, "2x3")
    older = Game.objects.get().state
    del older["had_palifico"]
    Game.objects.update(state=older)

    assert ana.see(game) == before
    assert "None is stuck" in check_games()
    assert play_out(game, [ana, beto])["status"] == "finished"
