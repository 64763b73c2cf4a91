"""Figures as the points of an SVG line, in a box of WIDTH by HEIGHT."""

from collections.abc import Sequence

WIDTH, HEIGHT = 300, 100


def line(values: Sequence[float], *, low: float, high: float, nudge: float = 0) -> str:
    """`nudge` keeps lines with the same values from hiding each other."""
    step, span = WIDTH / max(len(values) - 1, 1), (high - low) or 1
    heights = (HEIGHT * (high - value) / span + nudge for value in values)
    return " ".join(f"{index * step:.1f},{height:.1f}" for index, height in enumerate(heights))
