"""A visit to a table that is dealt all at once: the cups that wait, the reveals, then the score.

The page shows either one cup, exactly as an ordinary turn, or the overview of the whole game.
"""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _

from games.engine.events import Reveal
from games.engine.moves import PlacedBid
from games.projections.events import EventView, news_and_one_round, of_kind, reveals_after
from games.projections.game import GameView
from games.projections.in_my_name import done_in_my_name
from games.projections.seats import PublicSeat
from games.projections.talk import latest_messages
from games.web.presenters.catching_up import Missed, missed_side_by_side
from games.web.presenters.stamps import OVERVIEW, Screen, Stamp
from games.web.presenters.story import MOST_LINES_IN_AN_UPDATE, MOST_MESSAGES, Line, story
from games.wording.story import Narrator

# An open overview plays this many reveals one by one. More are summed up by a reload.
MOST_REVEALS_IN_AN_UPDATE = 3
MESSAGES_BESIDE_A_CUP = 2


@dataclass(frozen=True, slots=True)
class Cup:
    """One round in the strip."""

    number: int
    kind: str
    """One of "mine", "theirs" and "over"."""
    seat: PublicSeat
    """Whom it waits for, or who took the matchstick or handed one back."""
    words: str
    is_a_gain: bool = False
    bid: PlacedBid | None = None


def screen_for(game: GameView, wanted: Screen) -> Screen:
    """Keeps the cup that is on screen for as long as it waits, whatever else happens."""
    if not (game.rules.at_once and game.round):
        return Screen()
    waiting = [each.number for each in game.cups_waiting]
    if wanted.cup in waiting:
        return Screen(wanted.cup)
    if wanted.is_chosen and wanted.cup in (OVERVIEW, *(each.number for each in game.open_rounds)):
        # An overview that was chosen over waiting cups stays only while some still wait.
        return wanted if wanted.cup or waiting else Screen()
    return Screen(waiting[0]) if waiting else Screen()


@dataclass(frozen=True, slots=True)
class Visit:
    game: GameView
    cup: int
    reveals: list[EventView]

    @classmethod
    def of(cls, game: GameView, screen: Screen) -> "Visit":
        return cls(game, screen.cup, reveals_after(game.id, 0, through_seq=game.last_seq))

    @property
    def seen_seq(self) -> int:
        return self.game.you.seen_seq if self.game.you else self.game.last_seq

    @property
    def unseen(self) -> list[EventView]:
        return [each for each in self.reveals if each.seq > self.seen_seq]

    @property
    def has_news(self) -> bool:
        """Whether reveals wait for the overview, or moves that were made in the viewer's name."""
        return bool(self.unseen or done_in_my_name(self.game, after=self.seen_seq))

    @property
    def shows_through(self) -> int:
        """The last event that this screen may count as seen. A cup holds the news back."""
        return self.seen_seq if self.cup and self.has_news else self.game.last_seq

    @property
    def missed(self) -> Missed | None:
        return missed_side_by_side(self.game, self.unseen) if self.unseen and not self.cup else None

    @property
    def strip(self) -> list[Cup]:
        game = self.game
        narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
        cups = [
            Cup(each.round, "over", game.seats[took.seat], narrator.verdict(each), took.delta < 0)
            for each in of_kind(Reveal, self.reveals)
            for took in each.matchsticks
        ]
        for each in game.open_rounds:
            seat = game.seats[each.turn]
            if game.awaits_me_in(each):
                cups.append(Cup(each.number, "mine", seat, _("Your turn")))
            else:
                words = _("Waiting for %(name)s") % {"name": seat.name}
                cups.append(Cup(each.number, "theirs", seat, words, bid=each.position.standing_bid))
        return sorted(cups, key=lambda each: each.number)

    def whole_story(self) -> list[Line]:
        game = self.game
        said = latest_messages(game, limit=MOST_MESSAGES)
        if self.cup and game.you:
            recent, seen = said[-MESSAGES_BESIDE_A_CUP:], game.you.seen_message
            said = [each for each in said if each.id > seen or each in recent]
        # A game that has ended always says how.
        after = min(self.seen_seq, game.last_seq - (game.round is None))
        return story(game, self._events(after), said)

    def story_since(self, shown: Stamp) -> list[Line] | None:
        """What a page that shows this screen lacks, or None if that is too much to add to it."""
        reveals = [] if self.cup else [each for each in self.reveals if each.seq > shown.seq]
        events = [each for each in self._events(shown.seq) if each.seq > shown.seq]
        said = latest_messages(self.game, after=shown.said, limit=MOST_LINES_IN_AN_UPDATE + 1)
        lines = story(self.game, [*events, *reveals], said)
        if len(lines) > MOST_LINES_IN_AN_UPDATE or len(reveals) > MOST_REVEALS_IN_AN_UPDATE:
            return None
        return [replace(line, unseen=True, paced=line.reveal is not None) for line in lines]

    def _events(self, after: int) -> list[EventView]:
        game = self.game
        return news_and_one_round(game.id, self.cup, after=after, through_seq=game.last_seq)
