"""A page's word on how much of a game it has shown to its player."""

import re
from dataclasses import dataclass

_WRITTEN = re.compile(r"(\w+)-(\d{1,9})-(\d{1,18})-(\d{1,9})", re.ASCII)


@dataclass(frozen=True, slots=True)
class Shown:
    player: str
    """The browser may be somebody else's by the time that this arrives."""
    edition: int
    """After a restore, the same numbers stand for other events."""
    message: int
    seq: int
    """Last, where seen.js can lower it for a page that is part of the way through."""

    def __str__(self) -> str:
        return f"{self.player}-{self.edition}-{self.message}-{self.seq}"

    @classmethod
    def parse(cls, text: str) -> "Shown | None":
        found = _WRITTEN.fullmatch(text)
        return cls(found[1], int(found[2]), int(found[3]), int(found[4])) if found else None
