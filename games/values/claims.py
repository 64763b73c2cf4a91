"""A claim on a place in a club: its code, and who must type it. It knows no database."""

from collections.abc import Collection
from dataclasses import dataclass
from datetime import timedelta

CODE_LENGTH = 6
TIME_TO_OBJECT = timedelta(days=1)
LAPSES_AFTER = timedelta(days=14)
"""A claim lapses if too few members have typed its code within this time."""


def code_in(typed: str) -> str:
    """The digits of a typed code, in any script, without the spaces and dashes people add."""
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
    """Members who have finished one of the club's games, as a stranger with the link has not."""
    holder_has_a_say: bool
    """False once the holder has left. Then two must confirm, so no organiser can act alone."""

    @property
    def asked(self) -> frozenset[int]:
        lesser = (
            (self.everyone or frozenset([self.holder])) if self.holder_has_a_say else frozenset()
        )
        return (self.organisers | self.veterans) or lesser

    @property
    def are_too_few(self) -> bool:
        return bool(self.needs(self.asked))

    def waits_for(self, place: int, confirmed: Collection[int]) -> bool:
        """Whether to ask `place`. One who confirmed is asked again if those still needed left."""
        return place in self.asked and not (place in confirmed and self.needs(confirmed))

    def needs(self, confirmed: Collection[int]) -> Needs:
        done = self.asked.intersection(confirmed)
        if not self.organisers:
            wanted = min(2, len(self.asked)) if self.holder_has_a_say else 2
            return Needs(False, max(0, wanted - len(done)))

        def lacks_a_second(organiser: int) -> bool:
            others = self.veterans - {organiser}
            return not others & done and bool(others or not self.holder_has_a_say)

        leads = self.organisers & done
        return Needs(not leads, int(all(map(lacks_a_second, leads or self.organisers))))
