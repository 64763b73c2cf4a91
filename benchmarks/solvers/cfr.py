"""Predictive CFR+ (counterfactual regret minimisation) for one die each. It is deterministic."""

from collections.abc import Iterator, Sequence
from operator import add, mul

from benchmarks.solvers.one_die import EVERY_DIE, Node, settle, tree
from games.bots import endgame
from games.engine.moves import FACES, Call, code_of
from games.engine.state import Position

WEIGHT_STEPS = 2000
RAREST_LINE = 0.001


class _Tally:
    """One node's running figures, each by die and then by move."""

    def __init__(self, moves: int) -> None:
        self.regret = [[0.0] * moves for _ in FACES]
        self.played = [[0.0] * moves for _ in FACES]
        # Doubting when nothing is better keeps hopeless lines out of the search and the table.
        self.first_move = [1.0] + [0.0] * (moves - 1)
        self.mix = [self.first_move for _ in FACES]

    def learn(self, die: int, values: Sequence[float]) -> float:
        expected: float = sum(map(mul, self.mix[die], values))
        gains = [value - expected for value in values]
        regret = [r if r > 1e-12 else 0.0 for r in map(add, self.regret[die], gains)]
        predicted = [r if r > 1e-12 else 0.0 for r in map(add, regret, gains)]
        self.regret[die] = regret
        if total := sum(predicted):
            self.mix[die] = [r / total for r in predicted]
        return expected


def solve(
    position: Position, calza_worth: float, iterations: int, rarest_line: float = RAREST_LINE
) -> endgame.Book:
    """Both seats' average play, without the lines taken less often than `rarest_line`."""
    root = tree(position, calza_worth)
    tallies: dict[Node, _Tally] = {}
    for iteration in range(1, iterations + 1):
        for seat in (0, 1):
            _walk(root, seat, EVERY_DIE, tallies, weight=float(iteration) ** 3)
    book: endgame.Book = {}
    for seat in (0, 1):
        for die in FACES:
            book.update(_lines(root, seat, die, rarest_line, tallies))
    return book


def _walk(
    node: Node, seat: int, reach: Sequence[float], tallies: dict[Node, _Tally], weight: float
) -> list[float]:
    """Improves `seat`'s play, adds the other's to its average, and returns the value by die."""
    tally = tallies.get(node) or tallies.setdefault(node, _Tally(len(node.after)))
    if node.seat == seat:
        options = [
            _walk(child, seat, reach, tallies, weight)
            if isinstance(child, Node)
            else settle(child.caller, reach)
            for child in node.after.values()
        ]
        return [tally.learn(die, values) for die, values in enumerate(zip(*options, strict=True))]
    total = [0.0] * len(FACES)
    for index, child in enumerate(node.after.values()):
        onward = [got * mix[index] for got, mix in zip(reach, tally.mix, strict=True)]
        if not any(onward):
            continue
        for played, got in zip(tally.played, onward, strict=True):
            played[index] += weight * got
        if isinstance(child, Node):
            total = list(map(add, total, _walk(child, seat, onward, tallies, weight)))
        else:
            total = list(map(add, total, settle(child.bidder, onward)))
    return total


def _lines(
    node: Node, seat: int, die: int, least_share: float, tallies: dict[Node, _Tally]
) -> Iterator[tuple[str, dict[str, int]]]:
    """The average play wherever `seat`'s own moves can lead with this die."""
    if node not in tallies:
        return
    shares = dict.fromkeys(node.after, 1.0)
    if node.seat == seat:
        played = tallies[node].played[die - 1]
        total = sum(played)
        shares = {
            move: times / total
            for move, times in zip(node.after, played, strict=True)
            if times and (times == max(played) or times / total >= least_share)
        }
        if set(shares) - {Call.DUDO}:
            weights = {code_of(move): round(share * WEIGHT_STEPS) for move, share in shares.items()}
            yield endgame.situation(die, node.position.bids), weights
    for move, share in shares.items():
        if isinstance(child := node.after[move], Node):
            yield from _lines(child, seat, die, least_share / share, tallies)
