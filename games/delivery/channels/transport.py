"""What each channel declares in the registry, and the errors that its sender may raise."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django_stubs_ext import StrOrPromise

from games.notifications.models import CAUSE_LENGTH, Delivery, Destination, Kind
from games.projections.notices import Notice


class DeadChannelError(Exception):
    """The address or device is gone for good, so trying again would not help."""


class NotSentError(Exception):
    """A refusal whose words are safe to log and to show to staff. It is tried again."""

    def __init__(self, cause: str, *, is_theirs: bool = False, wait: timedelta | None = None):
        super().__init__(cause)
        self.is_theirs = is_theirs
        """Whether the destination was at fault. Only then does the failure count against it."""
        self.wait = wait


def cause_of(error: Exception) -> str:
    """Why a send failed, with no address in it. Only our own errors' words are known to be safe."""
    if isinstance(error, NotSentError | DeadChannelError) and error.args:
        return str(error)[:CAUSE_LENGTH]
    return type(error).__name__


def forget(destination: Destination) -> bool:
    return Destination.objects.filter(pk=destination.pk).delete()[0] > 0


@dataclass(frozen=True, slots=True)
class Transport:
    label: StrOrPromise
    send: Callable[[Delivery, Sequence[Notice]], None]
    """Raises `DeadChannelError` for a destination that is gone. Any other error is tried again."""
    threads: int
    card: str
    """The template of its card on the settings page."""
    when_dead: Kind
    """The notice that the player gets, by their other channels, when a destination dies."""
    switch_off: Callable[[Destination], bool] = forget
    """Stops using a dead destination. Returns False if it had been removed already."""
    is_our_server: bool = False
    """True if we send through our own server, whose failures never count against a destination."""
