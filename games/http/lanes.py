"""Each kind of request has threads of its own, so that no other kind can keep a move waiting."""

from collections.abc import Callable
from enum import StrEnum, auto
from typing import Any, TypeVar, cast

View = TypeVar("View", bound=Callable[..., Any])


class Lane(StrEnum):
    MOVES = auto()
    TABLES = auto()
    PASSWORDS = auto()
    HEAVY = auto()
    PAGES = auto()


def in_lane(lane: Lane) -> Callable[[View], View]:
    """Assigns a view, view class or method to a lane. The default is `PAGES`."""

    def declare(view: View) -> View:
        cast(Any, view).lane = lane
        return view

    return declare
