"""The lifted cups as a card: every die, the count, and who paid."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

from django.utils.html import format_html

from games.engine.events import Reveal
from games.engine.moves import PlacedBid
from games.projections.events import EventView
from games.values.emblems import Emblem
from games.web import markup
from games.wording.feats import feat_in
from games.wording.story import Narrator


@dataclass(frozen=True, slots=True)
class LiftedCup:
    name: str
    dice: str
    seat: int
    change: int
    """The dice or the matchsticks that its owner gains."""


@dataclass(frozen=True, slots=True)
class RevealCard:
    round: int
    heading: str
    stand_in: bool
    by_plan: bool
    cups: tuple[LiftedCup, ...]
    bid: PlacedBid | None
    found: int
    count: str
    verdict: str
    feat: str


def reveal_card(narrator: Narrator, event: EventView, emblems: Sequence[Emblem]) -> RevealCard:
    reveal = Reveal.from_details(event.round, event.details)
    return RevealCard(
        round=reveal.round,
        heading=narrator.heading(reveal),
        stand_in=reveal.stand_in,
        by_plan=event.seq in reveal.planned,
        cups=tuple(_cups(narrator, reveal, emblems)),
        bid=reveal.bid,
        found=reveal.count or 0,
        count=narrator.count(reveal),
        verdict=narrator.verdict(reveal),
        feat=feat_in(reveal, aces_wild=narrator.aces_wild(reveal)),
    )


def _cups(narrator: Narrator, reveal: Reveal, emblems: Sequence[Emblem]) -> Iterator[LiftedCup]:
    face, wild = reveal.bid.face if reveal.bid else None, narrator.aces_wild(reveal)
    changes = Counter({each.seat: each.delta for each in (*reveal.changes, *reveal.matchsticks)})
    beats = count(1)
    for seat, cup in enumerate(reveal.cups):
        if cup:
            name = format_html("{} {}", markup.emblem(emblems[seat]), narrator.names[seat])
            dice = markup.cup(cup, face, aces_wild=wild, beats=beats)
            yield LiftedCup(name, dice, seat, changes[seat])
