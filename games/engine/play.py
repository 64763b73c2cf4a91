"""The game as functions: a state and a move in, the next state and its events out."""

from collections.abc import Sequence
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
from games.engine.orders import Order, are_fair, balanced_orders
from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS, Rules
from games.engine.score import Score
from games.engine.stakes import round_winner, settle
from games.engine.state import Position, State


@dataclass(frozen=True, slots=True)
class Step:
    state: State
    """The round that was played in, or the one dealt in its place. It holds the new score."""
    events: tuple[PlayEvent, ...]
    earlier: tuple[State, ...] = ()
    """Rounds that the same step dealt before that one."""

    @property
    def score(self) -> Score:
        return self.state.position.score

    @property
    def in_play(self) -> list[State]:
        """The rounds that this step dealt or changed, and left open."""
        return [each for each in (*self.earlier, self.state) if each.position.turn is not None]

    @property
    def lifted(self) -> set[int]:
        return {event.round for event in self.events if isinstance(event, Reveal)}


def start(
    rules: Rules, *, players: int, opener: int, dealer: Dealer, orders: Sequence[Order] = ()
) -> Step:
    """Deals the first round, or every round. A replay passes the `orders` that were recorded."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS or opener not in range(players):
        raise ValueError(f"Cannot start with {players} players and seat {opener} opening")
    rounds = rules.rounds_for(players)
    none_yet = (0,) * players if rounds else ()
    position = Position(
        rules, (rules.dice,) * players, 0, opener, None, matchsticks=none_yet, rounds_won=none_yet
    )
    if not (rounds and rules.at_once):
        return _deal_round(position, (), opener=opener, palifico=False, dealer=dealer)
    orders = orders or balanced_orders(players, rounds, opener)
    if not are_fair(orders, players, rounds):
        raise ValueError("The rounds' orders do not give every seat each position equally often")
    states, events = [], tuple[PlayEvent, ...]()
    for order in orders:
        before = replace(position, order=order)
        step = _deal_round(before, events, opener=order[0], palifico=False, dealer=dealer)
        states.append(step.state)
        position, events = step.state.position, step.events
    return Step(states[-1], events, earlier=tuple(states[:-1]))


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
    if seat not in position.contenders:
        raise IllegalMoveError(Fault.ALREADY_OUT)
    if position.rules.rounds:
        left = State(replace(position, resigned=(*position.resigned, seat)), state.deal)
        events = (Resigned(position.round, seat),)
        return _finish(left, events) if left.position.is_over else Step(left, events)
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


def placing_last(ending: Step, never_came: tuple[int, ...]) -> Step:
    """Redoes the last step of a game for matchsticks, with these seats sharing last place.

    The engine cannot find them itself, since it knows nothing of clocks, plans or bots.
    """
    position = replace(ending.state.position, never_came=never_came)
    return _finish(State(position, ending.state.deal), ending.events[:-1])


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
    reveal = replace(
        _reveal(state, settled.changes), call=call, caller=caller, bid=bid, count=count
    )
    if position.rules.rounds:
        return _for_matchsticks(state, reveal, round_winner(call, caller, bid, count), dealer)
    after = _changed(position, settled.changes)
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


def _for_matchsticks(state: State, reveal: Reveal, winner: int | None, dealer: Dealer) -> Step:
    """Settles a call in matchsticks. `reveal` holds the dice that it would have cost."""
    position, [change] = state.position, reveal.changes
    taken = DiceChange(change.seat, -change.delta)
    after = replace(
        position,
        called=position.called + 1,
        matchsticks=_adding(position.matchsticks, taken.seat, taken.delta),
        rounds_won=_adding(position.rounds_won, winner, 1),
    )
    events = (replace(reveal, changes=(), matchsticks=(taken,)),)
    if position.rules.at_once and not after.is_over:
        return Step(State(replace(after, turn=None), state.deal), events)
    opener = position.next_seat(position.opener)
    return _end_round(
        State(after, state.deal), events, opener=opener, palifico=False, dealer=dealer
    )


def _adding(counts: tuple[int, ...], seat: int | None, more: int) -> tuple[int, ...]:
    return tuple(count + more * (each == seat) for each, count in enumerate(counts))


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
    if position.is_over:
        return _finish(state, events)
    if opener in position.out:
        opener = position.next_seat(opener)
    return _deal_round(position, events, opener=opener, palifico=palifico, dealer=dealer)


def _finish(state: State, events: tuple[PlayEvent, ...]) -> Step:
    over = replace(state.position, turn=None, bids=())
    finished = Finished(over.round, over.winner, over.never_came)
    return Step(State(over, state.deal), (*events, finished))


def _deal_round(
    before: Position, events: tuple[PlayEvent, ...], *, opener: int, palifico: bool, dealer: Dealer
) -> Step:
    deal = dealer(before.dice)
    if tuple(len(cup) for cup in deal.cups) != before.dice:
        raise ValueError("The deal does not match the dice that the seats hold")
    number = max(before.dealt, before.round) + 1
    position = replace(
        before,
        dealt=number,
        round=number,
        opener=opener,
        turn=opener,
        palifico=palifico or before.rules.palifico == "always",
        bids=(),
    )
    started = RoundStarted(
        number, opener, position.palifico, position.dice, deal.commitment, position.order
    )
    return Step(State(position, deal), (*events, started))
