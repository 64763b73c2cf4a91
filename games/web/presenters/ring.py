"""Where each seat sits round the table, on the grid of eight columns and three rows in felt.css."""

from collections.abc import Sequence

# By the number of players: how many sit on the near side, at each end, and on the far side.
_SIDES = {
    2: (1, 0, 1),
    3: (1, 0, 2),
    4: (1, 1, 1),
    5: (1, 1, 2),
    6: (1, 1, 3),
    7: (3, 1, 2),
    8: (3, 1, 3),
    9: (3, 1, 4),
    10: (4, 1, 4),
}
_COLUMNS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (1, 3, 5, 7)}


def spots(order: Sequence[int], nearest: int | None) -> dict[int, str]:
    """Each seat's CSS classes. Play goes clockwise, and `nearest` sits closest to the viewer."""
    near, ends, far = _SIDES[len(order)]
    clockwise = [
        *(f"x{column} y3" for column in reversed(_COLUMNS[near])),
        *["x1 y2"] * ends,
        *(f"x{column} y1" for column in _COLUMNS[far]),
        *["x7 y2"] * ends,
    ]
    shift = near // 2 - (order.index(nearest) if nearest in order else 0)
    return {seat: clockwise[(at + shift) % len(order)] for at, seat in enumerate(order)}
