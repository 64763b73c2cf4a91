"""How a game stands apart from its rounds: who holds what, and who is ahead."""

from collections.abc import Mapping
from dataclasses import KW_ONLY, dataclass, fields
from typing import Any

from games.engine.rules import Rules


@dataclass(frozen=True, slots=True)
class Score:
    rules: Rules
    dice: tuple[int, ...]
    """How many dice each seat holds."""
    _: KW_ONLY
    dealt: int = 0
    """The number of the latest round to be dealt."""
    out: tuple[int, ...] = ()
    """The seats with no dice, in the order they went out."""
    had_palifico: tuple[int, ...] = ()
    out_together: tuple[tuple[int, ...], ...] = ()
    """Seats that went out in one reveal, and so share the better place."""

    # The rest are used only in a game for matchsticks.
    called: int = 0
    """How many rounds have been settled by a call."""
    matchsticks: tuple[int, ...] = ()
    rounds_won: tuple[int, ...] = ()
    resigned: tuple[int, ...] = ()
    """These seats keep their dice, and the stand-in plays them to the end."""
    never_came: tuple[int, ...] = ()
    """The people who let a turn run out and never played. It is set when the game ends."""

    @property
    def total_dice(self) -> int:
        return sum(self.dice)

    @property
    def seats_in(self) -> tuple[int, ...]:
        """The seats that hold dice, and so take turns."""
        return tuple(seat for seat, held in enumerate(self.dice) if held)

    @property
    def contenders(self) -> tuple[int, ...]:
        """The seats that have neither gone out nor resigned."""
        return tuple(seat for seat in self.seats_in if seat not in self.resigned)

    @property
    def heads_up(self) -> bool:
        return len(self.seats_in) == 2

    @property
    def rounds_in_all(self) -> int | None:
        """None unless the game is for matchsticks."""
        return self.rules.rounds_for(len(self.dice))

    @property
    def is_over(self) -> bool:
        return len(self.contenders) == 1 or self.called == self.rounds_in_all

    @property
    def winners(self) -> tuple[int, ...]:
        return tuple(seat for seat in range(len(self.dice)) if self.place(seat) == 1)

    @property
    def winner(self) -> int | None:
        """None until the game is over, and if first place is shared."""
        winners = self.winners if self.is_over else ()
        return winners[0] if len(winners) == 1 else None

    @property
    def most_rounds_left(self) -> int | None:
        """Counts those in play too. None with dice and calza, since a round may cost no die."""
        if self.rounds_in_all:
            return self.rounds_in_all - self.called
        return None if self.rules.calza else self.total_dice - 1

    def place(self, seat: int) -> int | None:
        """The seat's final place, once that is settled."""
        if self.rules.rounds:
            return self.rank(seat) if self.is_over else None
        if seat in self.out:
            together = next((seats for seats in self.out_together if seat in seats), (seat,))
            return len(self.dice) - max(map(self.out.index, together))
        return 1 if self.is_over else None

    def rank(self, seat: int) -> int:
        """The seat's place in a game for matchsticks, if it ended now."""
        ranked = self.contenders
        if len(ranked) > 1:
            ranked = tuple(each for each in ranked if each not in self.never_came)
        if seat not in ranked:
            # If nobody played, everyone is last and nobody is first.
            return len(ranked) + 1 if ranked else len(self.dice)
        marks = {each: (self.matchsticks[each], -self.rounds_won[each]) for each in ranked}
        return 1 + sum(mark < marks[seat] for mark in marks.values())

    def parts(self) -> dict[str, Any]:
        """The fields of the score, from which a score or a position can be built."""
        return {name: getattr(self, name) for name in _FIELDS}

    def to_json(self) -> dict[str, Any]:
        """Leaves out the rules, which a game stores separately from the moment it is made."""
        return {
            "round": self.dealt,
            "called": self.called,
            "out_together": list(map(list, self.out_together)),
            **{name: list(getattr(self, name)) for name in ("dice", *_LISTS)},
        }

    @staticmethod
    def from_json(rules: Rules, stored: Mapping[str, Any]) -> "Score":
        """A missing key takes its default, so a default must be right for every older game."""
        lists: dict[str, Any] = {name: tuple(stored.get(name, ())) for name in _LISTS}
        return Score(
            rules,
            tuple(stored["dice"]),
            dealt=stored["round"],
            called=stored.get("called", 0),
            out_together=tuple(map(tuple, stored.get("out_together", ()))),
            **lists,
        )


_FIELDS = tuple(each.name for each in fields(Score))
_LISTS = ("out", "had_palifico", "matchsticks", "rounds_won", "resigned", "never_came")
