"""The language, time zone and names of faces of the player whom we are writing to."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from functools import lru_cache, wraps
from typing import Any, ParamSpec, TypeVar
from zoneinfo import ZoneInfo

from django.utils import translation

Given = ParamSpec("Given")
Made = TypeVar("Made")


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


def kept_by_voice(most: int) -> Callable[[Callable[Given, Made]], Callable[Given, Made]]:
    """Remembers the latest results of a function that depends on its arguments and the voice."""

    def decorate(make: Callable[Given, Made]) -> Callable[Given, Made]:
        @lru_cache(most, typed=True)
        def kept(_language: str, _voice: Voice | None, /, *args: Any, **kwargs: Any) -> Made:
            return make(*args, **kwargs)

        @wraps(make)
        def in_this_voice(*args: Any, **kwargs: Any) -> Made:
            return kept(translation.get_language(), _voice.get(), *args, **kwargs)

        return in_this_voice

    return decorate
