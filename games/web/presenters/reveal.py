"""The lifted cups as a card: every die, the count, and who paid."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.html import format_html

from games.engine.events import Reveal
from games.projections.events import EventView
from games.values.emblems import Emblem
from games.web import markup
from games.wording.story import Narrator


@dataclass(frozen=True, slots=True)
class RevealCard:
    round: int
    heading: str
    stand_in: bool
    by_plan: bool
    cups: list[tuple[str, str]]
    count: str
    verdict: str


def reveal_card(narrator: Narrator, event: EventView, emblems: Sequence[Emblem] = ()) -> RevealCard:
    reveal = Reveal.from_details(event.round, event.details)
    face = reveal.bid.face if reveal.bid else None
    drawn = dict(enumerate(map(markup.emblem, emblems)))
    return RevealCard(
        round=reveal.round,
        heading=narrator.heading(reveal),
        stand_in=reveal.stand_in,
        by_plan=event.seq in reveal.planned,
        cups=[
            (
                format_html("{} {}", drawn[seat], name) if drawn else name,
                markup.cup(cup, face, aces_wild=narrator.aces_wild(reveal)),
            )
            for seat, (name, cup) in enumerate(zip(narrator.names, reveal.cups, strict=True))
            if cup
        ],
        count=narrator.count(reveal),
        verdict=narrator.verdict(reveal),
    )
