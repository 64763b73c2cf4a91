"""A game's public record: what each player knew at each move, and whether it all adds up."""

import json
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from games.engine import play
from games.engine.deal import Deal
from games.engine.events import BidPlaced, Eliminated, Finished, Resigned, Reveal, RoundStarted
from games.engine.legal import IllegalMoveError
from games.engine.moves import FACES, Move
from games.engine.replay import move_in
from games.engine.rules import Rules
from games.engine.state import SeatView, State

Recorded = Mapping[str, Any]

ENGINE_EVENTS = tuple(
    each.type for each in (RoundStarted, BidPlaced, Reveal, Resigned, Eliminated, Finished)
)


class FalseRecordError(Exception):
    def __init__(self, event: Recorded, fault: str) -> None:
        super().__init__(f"Event {event['seq']} ({event['type']}, round {event['round']}): {fault}")


@dataclass(frozen=True, slots=True)
class Decision:
    seq: int
    view: SeatView
    move: Move
    by_stand_in: bool


def decisions(rules: Rules, events: Sequence[Recorded]) -> Iterator[Decision]:
    """Every move of the rounds whose cups have been lifted."""
    lifted = {event["round"] for event in events if event["type"] == Reveal.type}
    for event, before, _after in checked(rules, events):
        if before and event["round"] in lifted and (made := move_in(event)):
            view = SeatView(before.position, made[0], before.deal.cups[made[0]])
            yield Decision(event["seq"], view, made[1], event["stand_in"])


def checked(
    rules: Rules, events: Sequence[Recorded]
) -> Iterator[tuple[Recorded, State | None, State]]:
    """Plays the record again with its own revealed dice, and raises where it says anything else.

    Gives each event that moved the game, with the states before and after it.
    """
    told = [event for event in events if event["type"] in ENGINE_EVENTS]
    reveals = {event["round"]: event for event in told if event["type"] == Reveal.type}
    state, index = None, 0

    def dealer(dice: Sequence[int]) -> Deal:
        reveal = reveals.get(state.position.round + 1 if state else 1)
        # A round still under its cups can be checked with any dice, since bids depend on none.
        return _revealed(reveal, dice) if reveal else Deal(tuple((1,) * held for held in dice), "")

    while index < len(told):
        cause = told[index]
        step = _step(rules, state, cause, dealer)
        for expected in step.events:
            if index == len(told):
                raise FalseRecordError(told[-1], f"a {expected.type} should follow")
            fields = {"type": expected.type, "round": expected.round, **expected.details()}
            if expected.round not in reveals:
                fields.pop("commitment", None)
            _compare(told[index], fields)
            index += 1
        yield cause, state, step.state
        state = step.state


def _step(rules: Rules, state: State | None, cause: Recorded, dealer: Any) -> play.Step:
    try:
        if state is None and cause["type"] == RoundStarted.type:
            players = len(cause["dice_counts"])
            return play.start(rules, players=players, opener=cause["opener"], dealer=dealer)
        if state and cause["type"] == Resigned.type:
            return play.resign(state, cause["seat"], dealer)
        if state and (made := move_in(cause)):
            return play.play(state, *made, dealer)
    except IllegalMoveError as error:
        raise FalseRecordError(cause, f"the move is illegal ({error.fault})") from None
    raise FalseRecordError(cause, "nothing in the game leads to it")


def _revealed(reveal: Recorded, dice: Sequence[int]) -> Deal:
    cups = tuple(map(tuple, reveal["cups"]))
    real = all(type(die) is int and die in FACES for cup in cups for die in cup)
    if not real or list(map(len, cups)) != list(dice):
        raise FalseRecordError(reveal, "these are not the dice that the players held")
    return Deal(cups, reveal["salt"])


def _compare(event: Recorded, expected: Mapping[str, Any]) -> None:
    for field, value in json.loads(json.dumps(expected)).items():
        if json.loads(json.dumps(event.get(field))) != value:
            if field == "commitment":
                raise FalseRecordError(event, "the revealed dice do not match the commitment")
            raise FalseRecordError(
                event, f"{field} is {event.get(field)!r}, but should be {value!r}"
            )
