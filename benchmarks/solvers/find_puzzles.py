"""Writes the bank of daily puzzles: decisions from sound play in which one move is clearly best."""

import json
import lzma
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import cache, partial
from itertools import product
from random import Random
from typing import Any

from benchmarks.solvers.duel.response import Mix, Response
from benchmarks.solvers.duel.round import HERO, RIVAL, Array, Bids, Round
from benchmarks.solvers.duel.tables import Table
from games.bots import duels, expert, honest
from games.bots.puzzles import BANK_FILE
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move, code_of
from games.engine.state import SeatView

DICE = [pair for pair in product(range(2, 6), range(2, 6)) if abs(pair[0] - pair[1]) <= 1]
ROUNDS = 4000
MARGIN = 0.03
"""The best move must beat the next by this much, in the chance of winning the game."""
BIDS_AHEAD = 3
MOST_SURPRISES = 50
"""The limit for each count of dice. In a surprise, the cup's odds alone suggest another move."""
IN_DOUBT = (0.1, 0.9)

Found = dict[str, Any]
Facts = dict[Move, list[Any]]
"""Each choice's `winning`, `right` and `called`."""


def decisions(duel: Round, mix: Mix, mirrored: Mix, chance: Random) -> Iterator[tuple[Bids, int]]:
    """The bids and the cup whenever the rival's seat faces a bid. That seat is the reader's."""
    for game in range(ROUNDS):
        cups = [chance.choices(range(len(hands.cups)), hands.prior)[0] for hands in duel.hands]
        bids, mover = Bids(), game % 2
        while True:
            if bids and mover == RIVAL:
                yield bids, cups[RIVAL]
            view = SeatView(duel.position(mover, bids), mover, duel.hands[mover].cups[cups[mover]])
            moves = (mix if mover == HERO else mirrored)(view)
            if not isinstance(move := chance.choices(list(moves), list(moves.values()))[0], Bid):
                break
            bids, mover = (*bids, move), 1 - mover


def weigher(duel: Round, response: Response) -> Callable[[Bids, int], Facts]:
    @cache
    def for_every_cup(bids: Bids) -> tuple[Array, dict[Move, Array]]:
        reach = response.reach_after(bids)
        belief = reach / reach.sum()
        return belief, response.worths(bids, belief, BIDS_AHEAD)

    return lambda bids, cup: weighed(duel, response, bids, cup, *for_every_cup(bids))


def weighed(
    duel: Round, response: Response, bids: Bids, cup: int, belief: Array, worths: dict[Move, Array]
) -> Facts:
    """Returns the facts of each choice, or nothing if a jump would beat them all."""
    winning = {move: 1 - worth[cup] for move, worth in worths.items()}
    legal = legal_moves(duel.position(RIVAL, bids))
    offered: list[Move] = [*legal.calls, *(Bid(least, face) for face, least in legal.least.items())]
    if max(winning, key=lambda move: winning[move]) not in offered:
        return {}
    facts = {}
    for move in offered:
        bid = move if isinstance(move, Bid) else bids[-1]
        over = duel.counts(bid.face)[:, cup] - bid.quantity
        right = over == 0 if move is Call.CALZA else over < 0 if move is Call.DUDO else over >= 0
        called = response.calls((*bids, move), belief) if isinstance(move, Bid) else None
        shares = winning[move], belief @ right, called
        facts[move] = [None if each is None else round(float(each), 3) for each in shares]
    return facts


def clear_best(facts: Facts) -> Move | None:
    if len(facts) < 3:
        return None
    best, second, *_ = sorted(facts, key=lambda move: -facts[move][0])
    is_in_doubt = IN_DOUBT[0] < facts[best][0] < IN_DOUBT[1]
    return best if is_in_doubt and facts[best][0] - facts[second][0] >= MARGIN else None


def sound_play(dice: tuple[int, int]) -> dict[str, duels.Page]:
    """Solves with no lean towards habits, so that no answer depends on a quirk of the expert's."""
    return Table("dudo", dice).solved(leaning=False)


def puzzles_of(dice: tuple[int, int], solved: dict[tuple[int, int], Any]) -> list[Found]:
    duel, chance = Table("dudo", dice).round, Random(f"puzzles {dice}")
    mix, mirrored = (
        partial(duels.look_up, partial(_page_in, solved[pair])) for pair in (dice, dice[::-1])
    )
    weigh = weigher(duel, Response(duel, mix, duels.memory("dudo", *dice)))
    surprises: list[Found] = []
    plain: list[Found] = []
    seen = set()
    for bids, cup in decisions(duel, mix, mirrored, chance):
        if (bids[-1], cup) in seen:
            continue
        seen.add((bids[-1], cup))
        view = SeatView(duel.position(RIVAL, bids), RIVAL, duel.hands[RIVAL].cups[cup])
        # The coach must not fault what the puzzle praised.
        sound, by_the_odds = set(expert.solved_moves(view)), honest.choose(view, Random(0))
        if len(plain) >= MOST_SURPRISES:
            sound.discard(by_the_odds)
        if sound and (best := clear_best(facts := weigh(bids, cup))) in sound:
            found = {"cup": view.cup, "unseen": view.unseen, "bids": list(map(code_of, bids))}
            choices = {code_of(move): each for move, each in facts.items()}
            (plain if best == by_the_odds else surprises).append(found | {"choices": choices})
        if min(len(plain), len(surprises)) >= MOST_SURPRISES:
            break
    # Surprises and plain puzzles are equally many, so the odds alone give no hint of the answer.
    kept = [each for pair in zip(surprises, plain, strict=False) for each in pair]
    print(*dice, f"dice: {len(kept)} of {len(seen)} decisions", flush=True)
    return kept


def _page_in(pages: dict[str, duels.Page], standing: str) -> duels.Page:
    return pages.get(standing, {})


def main() -> None:
    with ProcessPoolExecutor() as pool:
        solved = dict(zip(DICE, pool.map(sound_play, DICE), strict=True))
        found = pool.map(partial(puzzles_of, solved=solved), DICE)
        bank = [json.dumps(each, separators=(",", ":")) for some in found for each in some]
    Random("order").shuffle(bank)
    BANK_FILE.write_bytes(lzma.compress("\n".join(bank).encode()))


if __name__ == "__main__":
    main()
