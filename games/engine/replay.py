"""Plays a stored game again: to rebuild it, to check it, or to see what each player knew."""

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, assert_never

from games.engine import play
from games.engine.board import Board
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
from games.engine.state import SeatView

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


def replay(rules: Rules, events: Iterable[Recorded], deals: Iterable[SealedCups]) -> Board:
    """Returns the game that the recorded moves lead to, with these deals."""
    remaining = iter(deals)
    boards = [board for *_, board in _steps(rules, events, lambda _round, _dice: next(remaining))]
    if not boards:
        raise ValueError("The game never started")
    return boards[-1]


def checked(
    rules: Rules, events: Sequence[Recorded]
) -> Iterator[tuple[Recorded, Board | None, Board]]:
    """Replays the events with their revealed dice, and raises if the rules disagree with any.

    Yields each event that moved the game, with the game before and after it.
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
        for cause, step, before, after in _steps(rules, told, deal):
            if cause is not told[index]:
                break
            for expected in step.events:
                if index == len(told):
                    raise FalseRecordError(told[-1], f"a {expected.type} should follow")
                facts = expected.facts()
                if expected.round not in reveals:
                    facts.pop("commitment", None)
                _compare(told[index], facts)
                if isinstance(expected, Finished):
                    _check_absentees(told[index], expected.never_came, told)
                index += 1
            yield cause, before, after
    except IllegalMoveError as error:
        raise FalseRecordError(told[index], f"the move is illegal ({error.fault})") from None
    if index < len(told):
        raise FalseRecordError(told[index], "nothing in the game leads to it")


def decisions(rules: Rules, events: Sequence[Recorded]) -> Iterator[Decision]:
    """Every move of the rounds whose cups have been lifted."""
    lifted = {event["round"] for event in events if event["type"] == Reveal.type}
    for event, before, _after in checked(rules, events):
        if before and event["round"] in lifted and (made := move_in(event)):
            state = before.state(event["round"])
            view = SeatView(state.position, made[0], state.deal.cups[made[0]])
            yield Decision(event["seq"], view, made[1], event["stand_in"])


def movers(events: Iterable[Recorded], *, stand_in: bool) -> set[int]:
    """The seats that the stand-in has moved for, or else those that have moved for themselves."""
    made = ((move_in(event), event.get("stand_in")) for event in events)
    return {move[0] for move, by_stand_in in made if move and bool(by_stand_in) == stand_in}


def _steps(
    rules: Rules, events: Iterable[Recorded], deal: Callable[[int, Sequence[int]], SealedCups]
) -> Iterator[tuple[Recorded, play.Step, Board | None, Board]]:
    """Each event that moved the game, with the step that it made and the game on either side."""
    played = [(recorded, event) for recorded in events if (event := play_event(recorded))]
    dealt = [event for _, event in played if isinstance(event, RoundStarted)]
    absent = next((event.never_came for _, event in played if isinstance(event, Finished)), ())
    board, numbers = None, count(1)

    def dealer(dice: Sequence[int]) -> SealedCups:
        return deal(next(numbers), dice)

    for recorded, event in played:
        if board is None and isinstance(event, RoundStarted):
            step = _first_step(rules, dealt, dealer)
            yield recorded, step, None, (board := Board.dealt_by(step))
        elif board and (made := _step(board, event, dealer)):
            is_scored = rules.rounds and made.score.is_over
            step = play.placing_last(made, absent) if is_scored else made
            yield recorded, step, board, (board := board.after(step))


def _first_step(rules: Rules, dealt: Sequence[RoundStarted], dealer: Dealer) -> play.Step:
    players = len(dealt[0].dice_counts)
    orders = [each.order for each in dealt[: rules.rounds_for(players)]]
    return play.start(rules, players=players, opener=dealt[0].opener, dealer=dealer, orders=orders)


def _step(board: Board, event: PlayEvent, dealer: Dealer) -> play.Step | None:
    """Replays one event. Returns None for an event that is only the result of another."""
    match event:
        case BidPlaced() | Reveal():
            made = move_of(event)
            return play.play(board.state(event.round), *made, dealer) if made else None
        case Resigned():
            return play.resign(board.state(event.round), event.seat, dealer)
        case RoundVoided():
            return play.void_round(board.state(event.round), dealer)
        case RoundStarted() | Eliminated() | Finished():
            return None
        case _:
            assert_never(event)


def _check_absentees(finished: Recorded, seats: Iterable[int], told: Sequence[Recorded]) -> None:
    if not set(seats) <= movers(told, stand_in=True) - movers(told, stand_in=False):
        raise FalseRecordError(finished, "a seat that it calls absent did play, or had no turn")


def _revealed(reveal: Recorded, dice: Sequence[int]) -> SealedCups:
    cups = tuple(map(tuple, reveal["cups"]))
    real = all(type(die) is int and die in FACES for cup in cups for die in cup)
    if not real or list(map(len, cups)) != list(dice):
        raise FalseRecordError(reveal, "these are not the dice that the players held")
    return SealedCups(cups, reveal["salt"])


def _compare(event: Recorded, expected: Mapping[str, Any]) -> None:
    for field, value in json.loads(json.dumps(expected)).items():
        # A list that is newer than the record was always empty.
        if json.loads(json.dumps(event.get(field, [] if value == [] else None))) != value:
            if field == "commitment":
                raise FalseRecordError(event, "the revealed dice do not match the commitment")
            raise FalseRecordError(
                event, f"{field} is {event.get(field)!r}, but should be {value!r}"
            )
