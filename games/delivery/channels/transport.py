"""What a channel has to say about itself."""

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
        """Only such a failure counts against the destination."""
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
    """What the player is told, by their other channels."""
    switch_off: Callable[[Destination], bool] = forget
    """Whether there was anything left to switch off."""
    is_our_server: bool = False
    """If so, being slow or down says nothing against a destination."""
