"""What an open table or waiting room shows, small enough to send with every request."""

from collections.abc import Mapping
from dataclasses import dataclass
from operator import attrgetter

from django.utils.translation import get_language

from games.identifiers import digest
from games.projections.game import GameView
from games.projections.pairing import rivals_to_challenge
from games.projections.tally import rematch_of
from games.web.paging import whole_number
from games.web.presenters.waiting import waiting
from games.wording import voice

ROOM, TABLE = "room", "table"
OVERVIEW = 0


@dataclass(frozen=True, slots=True)
class Screen:
    """Which part of a game that is dealt all at once a page shows."""

    cup: int = OVERVIEW
    """A round's number, or `OVERVIEW`."""
    is_chosen: bool = False
    """The player asked for it, so a waiting cup does not take its place."""


@dataclass(frozen=True, slots=True)
class Stamp:
    folder: str
    """The templates' folder: `ROOM` or `TABLE`."""
    seq: int
    said: int
    """The id of the last chat message."""
    turns: int
    """How many other tables wait for the viewer."""
    table: str
    """A digest of the seats and deadline, which can change without an event."""
    hand: str
    """A digest that changes only if the hand needs redrawing, as that closes a confirmation."""
    plans: int
    """How many of those other tables wait only for a plan."""
    edition: int
    is_silenced: bool
    cup: int = OVERVIEW
    is_chosen: bool = False
    cups: int = 0
    """How many cups wait for the viewer, at this table and the others."""
    wording: str = ""
    """A digest of the language and the names of faces, so that a page never mixes two."""

    @property
    def screen(self) -> Screen:
        return Screen(self.cup, self.is_chosen)

    def needs_the_same_page_as(self, other: "Stamp") -> bool:
        """Whether an update can turn one page into the other without a reload."""
        whole_page = attrgetter("folder", "edition", "is_silenced", "wording")
        return whole_page(self) == whole_page(other)

    def __str__(self) -> str:
        return "-".join(map(str, (getattr(self, each) for each in self.__slots__)))

    @classmethod
    def parse(cls, text: str) -> "Stamp":
        *parts, wording = (text + "-" * 12).split("-")[:13]
        folder, seq, said, turns, table, hand, plans, edition, muted, cup, chosen, cups = parts
        counts = whole_number(seq), whole_number(said), whole_number(turns)
        more = whole_number(plans), whole_number(edition), muted == str(True)
        screen = whole_number(cup), chosen == str(True)
        return cls(folder, *counts, table, hand, *more, *screen, whole_number(cups), wording)

    @classmethod
    def of(
        cls,
        game: GameView,
        screen: Screen,
        others: Mapping[str, int],
        *,
        silenced: bool = False,
        room: str = "",
    ) -> "Stamp":
        """`game` must be turned to the screen's round. `others` are the other tables that wait.

        `room` is whatever else a waiting room shows, such as its code.
        """
        turns, idle = len(others), waiting(game)
        you, deadline = game.you, game.round and game.round.deadline
        mine = you and (
            you.seat,
            you.plan_is_due,
            you.holiday_until,
            game.seats[you.seat].absent,
            bool(you.dice),
        )
        off_turn = None if game.awaits_my_move else (turns, deadline, idle, you and you.plan)
        cups = [each.number for each in game.cups_waiting]
        # A move in another round must not redraw the cup that is being played.
        is_one_round = game.round and (screen.cup or not game.rules.at_once)
        played = (
            (screen.cup, game.round.version)
            if game.round and is_one_round
            else (game.version, cups)
        )
        offers = rematch_of(game), rivals_to_challenge(game)
        here = int(bool(idle and idle.needs_plan)) if game.paused or not cups else len(cups)
        return cls(
            folder=TABLE if game.has_started else ROOM,
            edition=game.edition,
            is_silenced=silenced,
            seq=game.last_seq,
            said=game.last_message,
            turns=turns,
            plans=list(others.values()).count(0),
            table=_short(game.seats, deadline, cups, screen.cup, room, offers),
            hand=_short(played, game.status, offers, game.paused, mine, off_turn),
            cup=screen.cup,
            is_chosen=screen.is_chosen,
            cups=here + sum(each or 1 for each in others.values()),
            wording=wording_in_use(),
        )


def wording_in_use() -> str:
    return _short(get_language(), voice.current().traditional_faces)


def _short(*parts: object) -> str:
    return digest(repr(parts))[:8]
