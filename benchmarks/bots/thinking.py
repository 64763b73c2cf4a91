"""Time per move for each level, in ordinary play and with nothing cached."""

import multiprocessing
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from random import Random

from benchmarks.bots.matches import play_game
from games.bots.levels import STRATEGIES
from games.engine.legal import legal_moves
from games.engine.moves import Move, PlacedBid
from games.engine.rules import Rules
from games.engine.state import Position, SeatView

GAMES, COLD_STARTS = 20, 5


def timed_move(level: str, view: SeatView, chance: Random) -> tuple[Move, float]:
    start = time.perf_counter()
    move = STRATEGIES[level](view, chance)
    return move, (time.perf_counter() - start) * 1000


def in_play(level: str, players: int) -> list[float]:
    """Milliseconds for the moves made while everybody still has five dice."""
    times = []

    def choose(view: SeatView, chance: Random) -> Move:
        move, took = timed_move(level, view, chance)
        if view.position.total_dice == 5 * players:
            times.append(took)
        return move

    for game in range(GAMES):
        play_game(Rules(), [choose] * players, f"thinking {game}")
    return times


def after_creeping(dice: tuple[int, ...], bids: int) -> SeatView:
    """Builds a round of least raises, which gives a bot the most bids to read."""
    position = Position(Rules(), dice, round=1, opener=0, turn=0)
    for turn in range(bids):
        least = legal_moves(position).least
        face = min(set(least) - {1}, key=least.__getitem__)
        placed = PlacedBid(turn % len(dice), least[face], face)
        position = replace(position, bids=(*position.bids, placed), turn=(turn + 1) % len(dice))
    seat = bids % len(dice)
    return SeatView(position, seat, (1, 2, 4, 4, 6)[: dice[seat]])


def cold(level: str, view: SeatView) -> float:
    """The slowest first move of several new processes."""
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool:
        moves = [pool.submit(timed_move, level, view, Random(n)) for n in range(COLD_STARTS)]
        return max(move.result()[1] for move in moves)


def main() -> None:
    for level in STRATEGIES:
        for players in (6, 2):
            times = in_play(level, players)
            first = max(cold(level, after_creeping((5,) * players, bids)) for bids in (0, 8, 36))
            print(
                f"{level}, {5 * players} dice: median {statistics.median(times):.2f} ms, "
                f"worst {max(times):.1f} ms, worst cold start {first:.1f} ms"
            )
    print(f"expert, 2 dice: worst cold start {cold('expert', after_creeping((1, 1), 0)):.1f} ms")


if __name__ == "__main__":
    main()
