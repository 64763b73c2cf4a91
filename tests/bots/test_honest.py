from random import Random

from hypothesis import given, settings, strategies

from games.bots import honest
from games.engine import play
from games.engine.deal import dealer_from
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call
from games.engine.rules import Rules
from games.engine.state import SeatView
from tests.engine.tables import any_rules, table


def view_of(state):
    seat = state.position.turn
    return SeatView(state.position, seat, state.deal.cups[seat])


def at_random(view, chance):
    return chance.choice(legal_moves(view.position).moves)


def winner(rules, players, seed):
    chance = Random(seed)
    dealer = dealer_from(chance)
    state = play.start(rules, players=len(players), opener=seed % len(players), dealer=dealer).state
    for _ in range(5000):
        if (seat := state.position.turn) is None:
            break
        state = play.play(state, seat, players[seat](view_of(state), chance), dealer).state
    return state.position.winner


@settings(derandomize=True, database=None, deadline=None, max_examples=80)
@given(any_rules, strategies.integers(2, 6), strategies.integers(0, 2**32))
def test_bots_play_any_rules_legally_to_the_end(rules, players, seed):
    assert winner(rules, [honest.choose] * players, seed) is not None


def test_it_beats_a_random_player():
    assert sum(winner(Rules(), [honest.choose, at_random], seed) == 0 for seed in range(50)) >= 45


def test_it_doubts_the_impossible():
    assert honest.choose(view_of(table("22 333").says("3x6").state), Random(0)) is Call.DUDO


def test_it_raises_on_what_it_holds():
    assert honest.choose(view_of(table("22 555").says("2x4").state), Random(0)) == Bid(2, 5)
