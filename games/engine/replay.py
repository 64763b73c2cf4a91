"""Plays a stored game again: to rebuild it, to check it, or to see what each player knew."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, assert_never

from games.engine import play
from games.engine.deal import Dealer, SealedCups
from games.engine.events import (
    PLAY_EVENTS,
    BidPlaced,
    Eliminated,
    Finished,
    PlayEvent,
    Resigned,
    Reveal,
    RoundStarted,
    RoundVoided,
    move_of,
)
from games.engine.legal import IllegalMoveError
from games.engine.moves import FACES, Move
from games.engine.rules import Rules
from games.engine.state import SeatView, State

Recorded = Mapping[str, Any]
"""An event as it is stored and exported: its type and round beside its details."""


class FalseRecordError(Exception):
    def __init__(self, event: Recorded, fault: str) -> None:
        super().__init__(f"Event {event['seq']} ({event['type']}, round {event['round']}): {fault}")


@dataclass(frozen=True, slots=True)
class Decision:
    seq: int
    view: SeatView
    move: Move
    by_stand_in: bool


def play_event(event: Recorded) -> PlayEvent | None:
    """Parses a stored event. Returns None for one that is not the engine's, such as a join."""
    kind = PLAY_EVENTS.get(event["type"])
    return kind.from_details(event.get("round"), event) if kind else None


def move_in(event: Recorded) -> tuple[int, Move] | None:
    played = play_event(event)
    return move_of(played) if played else None


def replay(rules: Rules, events: Iterable[Recorded], deals: Iterable[SealedCups]) -> State:
    """Returns the state that the recorded moves lead to, with these deals."""
    remaining = iter(deals)
    steps = [step for *_, step in _steps(rules, events, lambda _round, _dice: next(remaining))]
    if not steps:
        raise ValueError("The game never started")
    return steps[-1].state


def checked(
    rules: Rules, events: Sequence[Recorded]
) -> Iterator[tuple[Recorded, State | None, State]]:
    """Replays the events with their revealed dice, and raises if the rules disagree with any.

    Yields each event that moved the game, with the states before and after it.
    """
    told = [event for event in events if event["type"] in PLAY_EVENTS]
    reveals = {event["round"]: event for event in told if event["type"] == Reveal.type}

    def deal(round_number: int, dice: Sequence[int]) -> SealedCups:
        if round_number in reveals:
            return _revealed(reveals[round_number], dice)
        # A round still under its cups can be checked with any dice, since bids depend on none.
        return SealedCups(tuple((1,) * held for held in dice), "")

    index = 0
    try:
        for cause, before, step in _steps(rules, told, deal):
            if cause is not told[index]:
                break
            for expected in step.events:
                if index == len(told):
                    raise FalseRecordError(told[-1], f"a {expected.type} should follow")
                facts = expected.facts()
                if expected.round not in reveals:
                    facts.pop("commitment", None)
                _compare(told[index], facts)
                index += 1
            yield cause, before, step.state
    except IllegalMoveError as error:
        raise FalseRecordError(told[index], f"the move is illegal ({error.fault})") from None
    if index < len(told):
        raise FalseRecordError(told[index], "nothing in the game leads to it")


def decisions(rules: Rules, events: Sequence[Recorded]) -> Iterator[Decision]:
    """Every move of the rounds whose cups have been lifted."""
    lifted = {event["round"] for event in events if event["type"] == Reveal.type}
    for event, before, _after in checked(rules, events):
        if before and event["round"] in lifted and (made := move_in(event)):
            view = SeatView(before.position, made[0], before.deal.cups[made[0]])
            yield Decision(event["seq"], view, made[1], event["stand_in"])


def _steps(
    rules: Rules, events: Iterable[Recorded], deal: Callable[[int, Sequence[int]], SealedCups]
) -> Iterator[tuple[Recorded, State | None, play.Step]]:
    """Each event that moved the game, with the state before it and the step that it made."""
    state = None

    def dealer(dice: Sequence[int]) -> SealedCups:
        return deal(state.position.round + 1 if state else 1, dice)

    for recorded in events:
        if (event := play_event(recorded)) and (step := _step(rules, state, event, dealer)):
            yield recorded, state, step
            state = step.state


def _step(rules: Rules, state: State | None, event: PlayEvent, dealer: Dealer) -> play.Step | None:
    """Replays one event. Returns None for an event that is only the result of another."""
    match event:
        case RoundStarted() if state is None:
            players = len(event.dice_counts)
            return play.start(rules, players=players, opener=event.opener, dealer=dealer)
        case BidPlaced() | Reveal():
            made = move_of(event)
            return play.play(state, *made, dealer) if state and made else None
        case Resigned():
            return play.resign(state, event.seat, dealer) if state else None
        case RoundVoided():
            return play.void_round(state, dealer) if state else None
        case RoundStarted() | Eliminated() | Finished():
            return None
        case _:
            assert_never(event)


def _revealed(reveal: Recorded, dice: Sequence[int]) -> SealedCups:
    cups = tuple(map(tuple, reveal["cups"]))
    real = all(type(die) is int and die in FACES for cup in cups for die in cup)
    if not real or list(map(len, cups)) != list(dice):
        raise FalseRecordError(reveal, "these are not the dice that the players held")
    return SealedCups(cups, reveal["salt"])


def _compare(event: Recorded, expected: Mapping[str, Any]) -> None:
    for field, value in json.loads(json.dumps(expected)).items():
        if json.loads(json.dumps(event.get(field))) != value:
            if field == "commitment":
                raise FalseRecordError(event, "the revealed dice do not match the commitment")
            raise FalseRecordError(
                event, f"{field} is {event.get(field)!r}, but should be {value!r}"
            )
