"""The language, time zone and names of faces of the player whom we are writing to."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from zoneinfo import ZoneInfo

from django.utils import translation


@dataclass(frozen=True, slots=True)
class Voice:
    language: str = ""
    """Empty keeps the language that the request asked for."""
    zone: ZoneInfo | None = None
    """This is kept apart from Django's current zone, which would move the API's times off UTC."""
    traditional_faces: bool = False


_voice: ContextVar[Voice | None] = ContextVar("voice", default=None)


def current() -> Voice:
    return _voice.get() or Voice()


def adopt(voice: Voice) -> None:
    """Uses this voice for the rest of the request."""
    _voice.set(voice)
    if voice.language:
        translation.activate(voice.language)


@contextmanager
def speaking(voice: Voice) -> Iterator[None]:
    token = _voice.set(voice)
    try:
        with translation.override(voice.language or translation.get_language()):
            yield
    finally:
        _voice.reset(token)
