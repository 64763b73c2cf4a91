"""Figures as the points of an SVG line, in a box of WIDTH by HEIGHT."""

from collections.abc import Sequence

from games.projections.game import GameView
from games.projections.seats import PublicSeat

WIDTH, HEIGHT = 300, 100


def line(values: Sequence[float], *, low: float, high: float, nudge: float = 0) -> str:
    """`nudge` keeps lines with the same values from hiding each other."""
    step, span = WIDTH / max(len(values) - 1, 1), (high - low) or 1
    heights = (HEIGHT * (high - value) / span + nudge for value in values)
    return " ".join(f"{index * step:.1f},{height:.1f}" for index, height in enumerate(heights))


def dice_rows(
    game: GameView, seats: Sequence[PublicSeat], dice: Sequence[Sequence[int]]
) -> list[tuple[PublicSeat, str, str]]:
    """Gives each seat its own chart and counts as text, since players may share a colour."""
    held = [[row[seat.seat] for row in dice] for seat in seats]
    counts = [count for row in dice for count in row]
    low, high = (min(counts), max(counts)) if game.rules.rounds else (0, game.rules.dice)
    return [
        (seat, line(own, low=low, high=high), ", ".join(map(str, own)))
        for seat, own in zip(seats, held, strict=True)
    ]
