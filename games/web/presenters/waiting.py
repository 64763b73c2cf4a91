"""What a player can do while it is not their turn."""

from dataclasses import dataclass

from django.utils import timezone

from games.projections.game import GameView


@dataclass(frozen=True, slots=True)
class Waiting:
    can_nudge: bool
    can_call_the_stand_in: bool
    can_plan: bool
    needs_plan: bool


def may_plan(game: GameView) -> bool:
    """Plans are offered where another person would otherwise be kept waiting for hours."""
    if (you := game.you) is None or not you.dice:
        return False
    company = any(seat.player and seat.is_in and seat.seat != you.seat for seat in game.seats)
    is_away = game.seats[you.seat].absent and not you.holiday_until
    return not is_away and (you.plan is not None or (company and not game.clock.is_live))


def waiting(game: GameView) -> Waiting | None:
    you, current, now = game.you, game.round, timezone.now()
    if you is None or current is None or game.awaits_my_move:
        return None
    is_anothers = current.turn != you.seat
    bell_runs = bool(game.clock.round_seconds and current.deadline)
    is_here = bool(you.dice) and not game.seats[you.seat].absent
    return Waiting(
        can_nudge=is_anothers and current.nudge_at is not None and current.nudge_at <= now,
        can_call_the_stand_in=is_anothers
        and current.stand_in_from is not None
        and current.stand_in_from <= now,
        can_plan=may_plan(game),
        needs_plan=bell_runs and is_anothers and is_here and you.plan is None,
    )
