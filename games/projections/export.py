"""A game to keep: its public record as data, and as text to read."""

from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import Reveal
from games.projections.events import EventView, events_after
from games.projections.game import GameView
from games.projections.seats import PublicSeat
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
    for event in _events(game):
        lines += _told(narrator, event)
    return "\n".join([*lines, ""])


def _seat(seat: PublicSeat) -> dict[str, Any]:
    fields = asdict(seat)
    del fields["given_name"]
    return fields | {"name": seat.given_name, "unique_name": seat.name}


def _events(game: GameView) -> list[EventView]:
    return events_after(game.id, limit=game.last_seq)


def _told(narrator: Narrator, event: EventView) -> Iterator[str]:
    mark = " (" + _("stand-in") + ")" if event.details.get("stand_in") else ""
    if event.type == Reveal.type:
        reveal = Reveal.from_details(event.round or 0, event.details)
        yield f"  {narrator.heading(reveal)}{mark}"
        for name, cup in zip(narrator.names, reveal.cups, strict=True):
            if cup:
                yield f"    {' '.join(map(str, cup)):9}  {name}"
        yield "  " + f"{narrator.count(reveal)} {narrator.verdict(reveal)}".lstrip()
    elif line := narrator.line(event.type, event.round, event.details):
        yield f"\n{line}" if event.type in ("round_started", "finished") else f"  {line}{mark}"
