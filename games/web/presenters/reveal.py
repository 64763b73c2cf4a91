"""The lifted cups as a card: every die, the count, and who paid."""

from dataclasses import dataclass

from games.engine.events import Reveal
from games.projections.events import EventView
from games.web import markup
from games.wording.story import Narrator


@dataclass(frozen=True, slots=True)
class RevealCard:
    round: int
    heading: str
    stand_in: bool
    cups: list[tuple[str, str]]
    count: str
    verdict: str


def reveal_card(narrator: Narrator, event: EventView) -> RevealCard:
    reveal = Reveal.from_details(event.round, event.details)
    face = reveal.bid.face if reveal.bid else None
    return RevealCard(
        round=reveal.round,
        heading=narrator.heading(reveal),
        stand_in=reveal.stand_in,
        cups=[
            (name, markup.cup(cup, face, aces_wild=narrator.aces_wild(reveal)))
            for name, cup in zip(narrator.names, reveal.cups, strict=True)
            if cup
        ],
        count=narrator.count(reveal),
        verdict=narrator.verdict(reveal),
    )
