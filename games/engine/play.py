"""The game as functions: a state and a move in, the next state and its events out."""

from dataclasses import dataclass, replace
from typing import assert_never

from games.engine.deal import Dealer
from games.engine.events import (
    BidPlaced,
    DiceChange,
    Eliminated,
    Finished,
    PlayEvent,
    Resigned,
    Reveal,
    RoundStarted,
    RoundVoided,
)
from games.engine.legal import Fault, IllegalMoveError, check_move
from games.engine.moves import Bid, Call, Move, PlacedBid, counts_as
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.stakes import settle
from games.engine.state import Position, State


@dataclass(frozen=True, slots=True)
class Step:
    state: State
    events: tuple[PlayEvent, ...]


def start(rules: Rules, *, players: int, opener: int, dealer: Dealer) -> Step:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS or opener not in range(players):
        raise ValueError(f"Cannot start with {players} players and seat {opener} opening")
    before = Position(rules, dice=(rules.dice,) * players, round=0, opener=opener, turn=opener)
    return _deal_round(before, (), opener=opener, palifico=False, dealer=dealer)


def play(state: State, seat: int, move: Move, dealer: Dealer) -> Step:
    check_move(state.position, seat, move)
    match move:
        case Bid():
            return _bid(state, seat, move)
        case Call():
            return _call(state, seat, move, dealer)
        case _:
            assert_never(move)


def resign(state: State, seat: int, dealer: Dealer) -> Step:
    position = state.position
    if position.is_over:
        raise IllegalMoveError(Fault.GAME_OVER)
    if seat not in position.seats_in:
        raise IllegalMoveError(Fault.ALREADY_OUT)
    changes = (DiceChange(seat, -position.dice[seat]),)
    after = _changed(position, changes)
    return _end_round(
        State(after, state.deal),
        (Resigned(position.round, seat), _reveal(state, changes)),
        opener=position.opener,
        palifico=position.palifico and seat != position.opener and _palifico_allowed(after),
        dealer=dealer,
    )


def void_round(state: State, dealer: Dealer) -> Step:
    """Redeals at no cost. The old cups are revealed so that their commitment can be checked."""
    position = state.position
    if position.is_over:
        raise IllegalMoveError(Fault.GAME_OVER)
    return _deal_round(
        position,
        (RoundVoided(position.round), _reveal(state, ())),
        opener=position.opener,
        palifico=position.palifico,
        dealer=dealer,
    )


def _bid(state: State, seat: int, bid: Bid) -> Step:
    position = state.position
    after = replace(
        position,
        bids=(*position.bids, PlacedBid(seat, bid.quantity, bid.face)),
        turn=position.next_seat(seat),
    )
    placed = BidPlaced(position.round, seat, bid.quantity, bid.face)
    return Step(State(after, state.deal), (placed,))


def _call(state: State, caller: int, call: Call, dealer: Dealer) -> Step:
    position = state.position
    bid = position.bids[-1]
    count = sum(
        counts_as(die, bid.face, aces_wild=position.aces_wild)
        for cup in state.deal.cups
        for die in cup
    )
    settled = settle(position, caller, call, count)
    after = _changed(position, settled.changes)
    reveal = replace(
        _reveal(state, settled.changes), call=call, caller=caller, bid=bid, count=count
    )
    eliminated = [
        Eliminated(position.round, seat, place=len(after.seats_in) + 1)
        for seat in after.out[len(position.out) :]
    ]
    palifico = _triggers_palifico(position, after, settled.opener)
    if palifico and settled.opener not in after.had_palifico:
        after = replace(after, had_palifico=(*after.had_palifico, settled.opener))
    return _end_round(
        State(after, state.deal),
        (reveal, *eliminated),
        opener=settled.opener,
        palifico=palifico,
        dealer=dealer,
    )


def _reveal(state: State, changes: tuple[DiceChange, ...]) -> Reveal:
    return Reveal(
        round=state.position.round,
        palifico=state.position.palifico,
        call=None,
        caller=None,
        bid=None,
        count=None,
        cups=state.deal.cups,
        changes=changes,
        commitment=state.deal.commitment,
        salt=state.deal.salt,
    )


def _changed(position: Position, changes: tuple[DiceChange, ...]) -> Position:
    dice = list(position.dice)
    for change in changes:
        dice[change.seat] += change.delta
    going = tuple(change.seat for change in changes if not dice[change.seat])
    together = (*position.out_together, going) if len(going) > 1 else position.out_together
    return replace(position, dice=tuple(dice), out=position.out + going, out_together=together)


def _triggers_palifico(before: Position, after: Position, seat: int) -> bool:
    dropped_to_one = before.dice[seat] > after.dice[seat] == 1
    used_up = after.rules.palifico == "once" and seat in after.had_palifico
    return dropped_to_one and not used_up and _palifico_allowed(after)


def _palifico_allowed(position: Position) -> bool:
    rules = position.rules
    return rules.palifico != "off" and (rules.palifico_heads_up or not position.heads_up)


def _end_round(
    state: State, events: tuple[PlayEvent, ...], *, opener: int, palifico: bool, dealer: Dealer
) -> Step:
    position = state.position
    if position.winner is not None:
        over = replace(position, turn=None, bids=())
        return Step(State(over, state.deal), (*events, Finished(position.round, position.winner)))
    if opener in position.out:
        opener = position.next_seat(opener)
    return _deal_round(position, events, opener=opener, palifico=palifico, dealer=dealer)


def _deal_round(
    before: Position, events: tuple[PlayEvent, ...], *, opener: int, palifico: bool, dealer: Dealer
) -> Step:
    deal = dealer(before.dice)
    if tuple(len(cup) for cup in deal.cups) != before.dice:
        raise ValueError("The deal does not match the dice that the seats hold")
    position = replace(
        before,
        round=before.round + 1,
        opener=opener,
        turn=opener,
        palifico=palifico or before.rules.palifico == "always",
        bids=(),
    )
    started = RoundStarted(
        position.round, opener, position.palifico, position.dice, deal.commitment
    )
    return Step(State(position, deal), (*events, started))
