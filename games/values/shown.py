"""A page's report of the last event and message that it has shown to its player."""

import re
from dataclasses import dataclass

_WRITTEN = re.compile(r"(\w+)-(\d{1,9})-(\d{1,18})-(\d{1,9})", re.ASCII)


@dataclass(frozen=True, slots=True)
class Shown:
    player: str
    """Names the viewer, since another player may sign in before the report arrives."""
    edition: int
    """Identifies stale reports, since a restored backup reuses event numbers."""
    message: int
    seq: int
    """Comes last so that seen.js can lower it while moves are still being played."""

    def __str__(self) -> str:
        return f"{self.player}-{self.edition}-{self.message}-{self.seq}"

    @classmethod
    def parse(cls, text: str) -> "Shown | None":
        found = _WRITTEN.fullmatch(text)
        return cls(found[1], int(found[2]), int(found[3]), int(found[4])) if found else None
