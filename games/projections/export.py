"""A game to keep: its public record as data, and as text to read."""

import math
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import BidPlaced, Finished, Reveal, RoundStarted
from games.projections.events import EventView, events_after, planned_in
from games.projections.game import GameView
from games.projections.seats import PublicSeat
from games.values.events import Cancelled, StoryEvent
from games.wording.rules import describe_rules, rules_name
from games.wording.story import Narrator

FORMAT, FORMAT_VERSION = "dudo-game", 1


def game_as_data(game: GameView) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "format_version": FORMAT_VERSION,
        "id": game.id,
        "name": game.name,
        "status": game.status,
        "preset": game.preset,
        "rules": game.rules.to_json(),
        "clock": asdict(game.clock),
        "seats": [_seat(seat) for seat in game.seats],
        "winner": game.winner,
        "events": [
            event.flat() | {"at": event.at.strftime("%Y-%m-%dT%H:%M:%S.%fZ")}
            for event in _events(game)
        ],
    }


def game_as_text(game: GameView) -> str:
    narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
    lines = [
        game.name,
        ", ".join(narrator.names),
        "",
        _("Rules") + f": {rules_name(game.preset, game.rules)}",
        *(f"- {rule}" for rule in describe_rules(game.rules)),
    ]
    # Rounds that ran side by side are told one after another.
    events = sorted(_events(game), key=_round_by_round)
    planned = planned_in(events)
    for event in events:
        lines += _told(narrator, event.told, by_plan=event.seq in planned)
    return "\n".join([*lines, ""])


def _seat(seat: PublicSeat) -> dict[str, Any]:
    """The keys are spelt out, so that renaming a field of `PublicSeat` cannot change the format."""
    return {
        "seat": seat.seat,
        "player": seat.player,
        "name": seat.given_name,
        "bot": seat.bot,
        "dice_count": seat.dice_count,
        "away": seat.is_missing,
        "place": seat.place,
        "emblem": {"animal": seat.emblem.animal, "colour": seat.emblem.colour},
        "unique_name": seat.name,
        "program": seat.is_program,
        "matchsticks": seat.matchsticks,
        "rounds_won": seat.rounds_won,
        "resigned": seat.resigned,
    }


def _round_by_round(event: EventView) -> float:
    return math.inf if event.type in (Finished.type, Cancelled.type) else event.round or 0


def _events(game: GameView) -> list[EventView]:
    return events_after(game.id, limit=game.last_seq)


def _told(narrator: Narrator, event: StoryEvent, *, by_plan: bool) -> Iterator[str]:
    by_stand_in = isinstance(event, BidPlaced | Reveal) and event.stand_in
    maker = _("stand-in") if by_stand_in else _("plan") if by_plan else ""
    mark = maker and f" ({maker})"
    if isinstance(event, Reveal):
        yield f"  {narrator.heading(event)}{mark}"
        for name, cup in zip(narrator.names, event.cups, strict=True):
            if cup:
                yield f"    {' '.join(map(str, cup)):9}  {name}"
        yield "  " + f"{narrator.count(event)} {narrator.verdict(event)}".lstrip()
    elif line := narrator.sentence(event):
        yield f"\n{line}" if isinstance(event, RoundStarted | Finished) else f"  {line}{mark}"
