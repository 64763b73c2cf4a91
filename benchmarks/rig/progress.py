"""A progress bar on a terminal's standard error."""

import sys
from collections.abc import Iterator, Sequence
from typing import TypeVar

Item = TypeVar("Item")

WIDTH = 30


def progress(items: Sequence[Item], label: str) -> Iterator[Item]:
    if not sys.stderr.isatty():
        yield from items
        return
    for done, item in enumerate(items):
        bar = "#" * (WIDTH * done // len(items))
        print(f"\r{label} [{bar:{WIDTH}}] {done}/{len(items)}", end="", file=sys.stderr, flush=True)
        yield item
    print("\r\033[K", end="", file=sys.stderr, flush=True)
