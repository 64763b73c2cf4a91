"""The only reader of hidden dice outside the write path."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from typing import Any

from games.engine.deal import Cup
from games.models.deal import Deal
from games.plumbing.prepared import prepared

Peeked = Mapping[int, tuple[str, Cup]]
"""By round: its commitment, and one seat's cup."""


def commitments_and_cups(game_id: str, numbers: Sequence[int], seat: int | None) -> Peeked:
    rows = _query_for(seat)(game_id, min(numbers), max(numbers))
    return {
        number: (commitment, tuple(sorted(*cup)) if cup else ())
        for number, commitment, *cup in rows
    }


@cache
def _query_for(seat: int | None) -> Callable[..., list[tuple[Any, ...]]]:
    """Selects one seat's cup in SQL, so the other cups and the salt never leave the database."""
    columns = ["round", "commitment", *([] if seat is None else [f"cups__{seat}"])]
    return prepared(
        lambda game_id, first, last: Deal.objects.filter(
            game=game_id, round__gte=first, round__lte=last
        ).values_list(*columns)
    )
