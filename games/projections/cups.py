"""The only reader of hidden dice outside the write path."""

from collections.abc import Callable
from functools import cache
from typing import Any

from games.engine.deal import Cup
from games.models.deal import Deal
from games.plumbing.prepared import prepared


def commitment_and_cup(game_id: str, round_number: int, seat: int | None) -> tuple[str, Cup]:
    [(commitment, *cup)] = _query_for(seat)(game_id, round_number)
    return commitment, tuple(sorted(*cup)) if cup else ()


@cache
def _query_for(seat: int | None) -> Callable[..., list[tuple[Any, ...]]]:
    """Selects one seat's cup in SQL, so the other cups and the salt never leave the database."""
    columns = ["commitment"] if seat is None else ["commitment", f"cups__{seat}"]
    return prepared(
        lambda game_id, number: Deal.objects.filter(game=game_id, round=number).values_list(
            *columns
        )
    )
