"""What a decision does, in words. A preview is the decision itself, made and then rolled back."""

from collections.abc import Callable
from dataclasses import dataclass, field

from django.db import transaction

from games.identifiers import digest


@dataclass(frozen=True, slots=True)
class Effects:
    changes: list[str] = field(default_factory=list)
    stays: list[str] = field(default_factory=list)
    """What a moderator might expect the decision to change, but it does not."""
    for_good: list[str] = field(default_factory=list)
    """The effects that cannot be undone."""

    @property
    def fingerprint(self) -> str:
        return digest(repr(self))


class OvertakenError(Exception):
    """A decision would no longer do what its preview showed."""


@transaction.atomic
def rehearse(decide: Callable[[], Effects]) -> Effects:
    """Makes the decision and rolls it back. Notices wait for a commit, so none is sent."""
    effects = decide()
    transaction.set_rollback(True)
    return effects


@transaction.atomic
def as_previewed(decide: Callable[[], Effects], fingerprint: str) -> None:
    if decide().fingerprint != fingerprint:
        raise OvertakenError


def quoted(name: object) -> str:
    """Quotes a name, isolated so that right-to-left text cannot reorder the words around it."""
    return f"“\u2068{name}\u2069”"
