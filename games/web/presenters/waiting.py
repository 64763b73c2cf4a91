"""What a player can do while it is not their turn."""

from dataclasses import dataclass
from typing import Any

from django.utils import timezone

from games.projections.game import GameView
from games.web.plan_form import fields_of
from games.wording.plans import describe_plan


@dataclass(frozen=True, slots=True)
class Waiting:
    can_nudge: bool
    can_call_the_stand_in: bool
    can_plan: bool
    needs_plan: bool
    plan: list[str]
    suggestion: list[str]
    suggested_fields: dict[str, Any]


def waiting(game: GameView) -> Waiting | None:
    you, current, now = game.you, game.round, timezone.now()
    if you is None or current is None or game.awaits_my_move:
        return None
    company = any(seat.player and seat.is_in and seat.seat != you.seat for seat in game.seats)
    is_away = game.seats[you.seat].absent and not you.holiday_until
    can_plan = bool(you.dice) and not is_away and (company or you.plan is not None)
    is_anothers = current.turn != you.seat
    bell_runs = bool(game.clock.round_seconds and current.deadline)
    is_here = bool(you.dice) and not game.seats[you.seat].absent
    suggested = game.suggested_plan if can_plan and you.plan is None else None
    return Waiting(
        can_nudge=is_anothers and current.nudge_at is not None and current.nudge_at <= now,
        can_call_the_stand_in=is_anothers
        and current.stand_in_from is not None
        and current.stand_in_from <= now,
        can_plan=can_plan,
        needs_plan=bell_runs and is_anothers and is_here and you.plan is None,
        plan=describe_plan(you.plan) if you.plan else [],
        suggestion=describe_plan(suggested) if suggested else [],
        suggested_fields=fields_of(suggested, current.number) if suggested else {},
    )
