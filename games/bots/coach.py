"""The expert's opinion of a move. It sees what the player saw, so luck has no part in it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from random import Random
from typing import Any, Self

from games.bots import honest
from games.bots.certainty import is_sure_to_lose
from games.bots.expert import OWN_ERROR, solved_moves, tuned
from games.bots.outlook import Outlook
from games.engine.moves import Bid, Claim, Move, claim_of, code_of, move_from
from games.engine.odds import chance_exact, chance_true
from games.engine.replay import Decision

EDITION = 3
"""Raise this number when the advice changes, so that stored remarks are worked out again."""

# A move that the expert makes at least this often is as good as its favourite.
OFTEN = 0.1
MATTERS = OWN_ERROR
MOST_MOMENTS = 3


class Verdict(StrEnum):
    GOOD = "good"
    """The player found the expert's move where going by the odds alone would be a mistake."""
    SOUND = "sound"
    CLOSE = "close"
    """The expert prefers another move, but by less than its own margin of error."""
    MISTAKE = "mistake"
    SURE_LOSS = "sure_loss"
    NO_WAY_OUT = "no_way_out"


@dataclass(frozen=True, slots=True)
class Remark:
    seq: int
    round: int
    seat: int
    move: Move
    by_stand_in: bool
    chance: float
    """The chance, from the player's cup, that the bid was true or, for a calza, exact."""
    expert_move: Move
    cost: float
    """How many dice worse than the expert's move it was, on average."""
    verdict: Verdict = Verdict.SOUND
    win_cost: float = 0.0
    """The same cost, expressed as a lost chance of winning the game."""
    chance_read: float | None = None
    """The same chance as `chance`, after allowing for what the other players' bids suggest."""
    bids_on_face: int = 0
    """How many of the other players' bids named the same face."""
    face: int | None = None
    expert_chance: float | None = None
    """The chance that the expert's bid was true or its call right, given the others' bids."""
    is_solved: bool | None = None
    """Whether the expert's move comes from a solved table. Studies from 0.2.0 do not record it."""
    in_void_round: bool = False
    """The round was never called, so the move cost nothing in the end."""

    def to_json(self) -> dict[str, Any]:
        values = {each.name: getattr(self, each.name) for each in fields(self)}
        # This is not stored: it is read from the game's events when the remarks are shown.
        del values["in_void_round"]
        return values | {name: code_of(values[name]) for name in ("move", "expert_move")}

    @classmethod
    def from_json(cls, stored: dict[str, Any]) -> Self:
        moves: dict[str, Any] = {name: move_from(stored[name]) for name in ("move", "expert_move")}
        verdict: dict[str, Any] = {"verdict": Verdict(stored["verdict"])}
        return cls(**stored | moves | verdict)


def remark_on(decision: Decision) -> Remark:
    view, move, expert = decision.view, decision.move, tuned()
    mix = expert.mix(view)
    # An equilibrium's rare moves are as good as its common ones.
    solved = solved_moves(view)
    is_its_own = move in solved or mix.get(move, 0) >= OFTEN
    favourite = move if is_its_own else max(mix, key=mix.__getitem__)
    outlook = expert.outlook(view)
    cost = 0.0 if is_its_own else max(0.0, outlook.worth_of(favourite) - outlook.worth_of(move))
    bid = move if isinstance(move, Bid) else view.position.bids[-1]
    right = outlook.chance_right(move)
    return Remark(
        seq=decision.seq,
        round=view.position.round,
        seat=view.seat,
        move=move,
        by_stand_in=decision.by_stand_in,
        chance=(chance_exact if is_about_exactness(move) else chance_true)(view, bid),
        expert_move=favourite,
        cost=cost,
        verdict=_verdict(decision, favourite, cost, outlook, mix),
        win_cost=min(1.0, cost * outlook.winning_per_die),
        chance_read=right if isinstance(move, Bid) or is_about_exactness(move) else 1 - right,
        bids_on_face=sum(b.face == bid.face and b.seat != view.seat for b in view.position.bids),
        face=bid.face,
        expert_chance=outlook.chance_right(favourite),
        is_solved=bool(solved),
    )


def _verdict(
    decision: Decision, favourite: Move, cost: float, outlook: Outlook, mix: dict[Move, float]
) -> Verdict:
    view, move = decision.view, decision.move
    if is_sure_to_lose(view, move):
        return Verdict.NO_WAY_OUT if is_sure_to_lose(view, favourite) else Verdict.SURE_LOSS
    if move != favourite:
        return Verdict.MISTAKE if cost >= MATTERS else Verdict.CLOSE
    obvious = honest.choose(view, Random(0))
    is_good = obvious not in mix and outlook.worth_of(move) - outlook.worth_of(obvious) >= MATTERS
    return Verdict.GOOD if is_good else Verdict.SOUND


def is_about_exactness(move: Move) -> bool:
    match None if isinstance(move, Bid) else claim_of(move):
        case Claim.EXACT:
            return True
        case Claim.TOO_HIGH | None:
            return False


def sure_losses(remarks: Iterable[Remark]) -> list[Remark]:
    return [each for each in remarks if each.verdict is Verdict.SURE_LOSS and not each.by_stand_in]


def moments(remarks: Sequence[Remark]) -> list[Remark]:
    """Every sure loss and the few costliest mistakes, in the order in which they came."""
    mistakes = sorted(
        (each for each in remarks if each.verdict is Verdict.MISTAKE and not each.by_stand_in),
        key=lambda each: (each.in_void_round, -each.win_cost, -each.cost),
    )
    return sorted([*sure_losses(remarks), *mistakes[:MOST_MOMENTS]], key=lambda each: each.seq)
