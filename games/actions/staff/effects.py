"""What a decision does, in words. A preview is the decision itself, made and then rolled back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import transaction

from games.identifiers import digest


@dataclass(frozen=True, slots=True)
class Effects:
    changes: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)
    """What one might expect to change, and does not."""
    for_good: list[str] = field(default_factory=list)
    """What nobody can undo."""

    @property
    def fingerprint(self) -> str:
        return digest(repr(self))


class OvertakenError(Exception):
    """A decision would no longer do what its preview showed."""


@transaction.atomic
def rehearse(decide: Callable[[], Effects]) -> Effects:
    """Notices and announcements wait for a commit, so nobody hears of this."""
    effects = decide()
    transaction.set_rollback(True)
    return effects


@transaction.atomic
def as_previewed(decide: Callable[[], Effects], fingerprint: str) -> None:
    if decide().fingerprint != fingerprint:
        raise OvertakenError


def quoted(name: object) -> str:
    """Isolated, so that a name written right to left cannot reorder the words around it."""
    return f"“\u2068{name}\u2069”"
