"""A claim on a place in a club: its code, and who must type it. It knows no database."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

CODE_LENGTH = 6
TIME_TO_OBJECT = timedelta(days=1)
LAPSES_AFTER = timedelta(days=14)
"""If its code has not been typed by enough members."""


def code_in(typed: str) -> str:
    """Its digits, in any script, without the spaces and dashes that people add."""
    return "".join(str(int(each)) for each in typed if each.isdecimal())


@dataclass(frozen=True, slots=True)
class Needs:
    """Who has yet to type the code."""

    organiser: bool
    members: int

    def __bool__(self) -> bool:
        return self.organiser or self.members > 0


@dataclass(frozen=True, slots=True)
class Witnesses:
    """The places that could confirm a claim, apart from the `holder`, which is the one claimed."""

    holder: int
    everyone: frozenset[int]
    organisers: frozenset[int]
    veterans: frozenset[int]
    """They have finished one of the club's games, which a stranger with its link has not."""

    @property
    def asked(self) -> frozenset[int]:
        return (self.organisers | self.veterans) or self.everyone or frozenset([self.holder])

    def waits_for(self, place: int, confirmed: Collection[int]) -> bool:
        """One who has typed it is asked again if those who were still needed have since gone."""
        return place in self.asked and not (place in confirmed and self.needs(confirmed))

    def needs(self, confirmed: Collection[int]) -> Needs:
        done = self.asked.intersection(confirmed)
        if not self.organisers:
            return Needs(False, max(0, min(2, len(self.asked)) - len(done)))

        def lacks_a_second(organiser: int) -> bool:
            others = self.veterans - {organiser}
            return bool(others) and not others & done

        leads = self.organisers & done
        return Needs(not leads, int(all(map(lacks_a_second, leads or self.organisers))))
