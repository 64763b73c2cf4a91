"""Rebuilds a game from its public events and its deals."""

from collections.abc import Iterable, Mapping
from typing import Any

from games.engine.deal import Deal
from games.engine.events import BidPlaced, Resigned, Reveal, RoundStarted
from games.engine.moves import Bid, Call, Move
from games.engine.play import play, resign, start
from games.engine.rules import Rules
from games.engine.state import State


def move_in(event: Mapping[str, Any]) -> tuple[int, Move] | None:
    """The seat and the move that an event records, if it records one."""
    if event["type"] == BidPlaced.type:
        return event["seat"], Bid(event["quantity"], event["face"])
    if event["type"] == Reveal.type and event["call"]:
        return event["caller"], Call(event["call"])
    return None


def replay(rules: Rules, events: Iterable[Mapping[str, Any]], deals: Iterable[Deal]) -> State:
    """Plays every recorded move again. Events that the engine did not make are passed over."""
    remaining = iter(deals)

    def dealer(_dice: object) -> Deal:
        return next(remaining)

    state = None
    for event in events:
        if state is None:
            if event["type"] == RoundStarted.type:
                players = len(event["dice_counts"])
                state = start(rules, players=players, opener=event["opener"], dealer=dealer).state
        elif event["type"] == Resigned.type:
            state = resign(state, event["seat"], dealer).state
        elif made := move_in(event):
            state = play(state, *made, dealer).state
    if state is None:
        raise ValueError("The game never started")
    return state
