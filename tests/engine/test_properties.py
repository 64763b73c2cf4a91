import json
from itertools import pairwise
from random import Random

from hypothesis import given, settings, strategies

from games.engine import play
from games.engine.deal import SealedCups, dealer_from
from games.engine.legal import IllegalMoveError, legal_moves
from games.engine.moves import Bid, Call
from games.engine.replay import replay
from games.engine.score import Score
from games.engine.state import Position, State
from tests.engine.tables import any_rules

MOST_STEPS = 5000


def random_game(rules, players, seed):
    chance = Random(seed)
    dealer = dealer_from(chance)
    steps = [play.start(rules, players=players, opener=chance.randrange(players), dealer=dealer)]
    while (state := steps[-1].state).position.turn is not None and len(steps) < MOST_STEPS:
        legal = legal_moves(state.position)
        if chance.random() < 0.01:
            steps.append(play.resign(state, chance.choice(state.position.seats_in), dealer))
        else:
            small_raises = [Bid(quantity, face) for face, quantity in legal.least.items()]
            moves = chance.choice([legal.moves, [*small_raises, *legal.calls]])
            steps.append(play.play(state, state.position.turn, chance.choice(moves), dealer))
    return steps


any_game = strategies.builds(
    random_game, any_rules, strategies.integers(2, 6), strategies.integers(0, 2**32)
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=150)


def events_of(steps, kind=None):
    return [event for step in steps for event in step.events if kind in (None, event.type)]


@seeded
@given(any_game)
def test_games_end_with_every_seat_placed(steps):
    position = steps[-1].state.position
    seats = range(len(position.dice))
    rounds_held = [sum(step.state.position.dice[seat] > 0 for step in steps) for seat in seats]
    # One more than the number of seats that lasted longer.
    places = [1 + sum(other > mine for other in rounds_held) for mine in rounds_held]
    assert [position.place(seat) for seat in seats] == places
    assert all(out.place == places[out.seat] for out in events_of(steps, "eliminated"))
    if position.rules.loss == "fixed":
        assert sorted(places) == [seat + 1 for seat in seats]
    assert events_of(steps)[-1].winner == position.winner


@seeded
@given(any_game)
def test_dice_change_only_as_a_reveal_says(steps):
    for before, after in pairwise(steps):
        dice = list(before.state.position.dice)
        for reveal in events_of([after], "reveal"):
            assert [len(cup) for cup in reveal.cups] == dice
            for change in reveal.changes:
                dice[change.seat] += change.delta
        position = after.state.position
        assert tuple(dice) == position.dice
        assert all(0 <= held <= position.rules.dice for held in dice)
        assert position.turn is None or dice[position.turn] > 0


@settings(seeded, max_examples=60)
@given(any_game)
def test_the_offered_moves_are_exactly_the_accepted_ones(steps):
    def accepted(state, move):
        try:
            play.play(state, state.position.turn, move, dealer_from(Random(0)))
        except IllegalMoveError:
            return False
        return True

    for step in steps[:-1]:
        state = step.state
        quantities = range(-1, state.position.total_dice + 3)
        tried = [*(Bid(quantity, face) for quantity in quantities for face in range(8)), *Call]
        offered = legal_moves(state.position).moves
        assert offered
        assert {move for move in tried if accepted(state, move)} == set(offered)


@seeded
@given(any_game)
def test_no_bid_is_made_twice_in_a_round(steps):
    bids = [(bid.round, bid.quantity, bid.face) for bid in events_of(steps, "bid")]
    assert len(bids) == len(set(bids))


@seeded
@given(any_game)
def test_every_reveal_matches_the_commitment_made_at_its_deal(steps):
    promised = [started.commitment for started in events_of(steps, "round_started")]
    shown = [
        SealedCups(reveal.cups, reveal.salt).commitment for reveal in events_of(steps, "reveal")
    ]
    assert promised == shown


@seeded
@given(any_game, strategies.floats(0, 1))
def test_a_replay_gives_the_stored_state(steps, share):
    steps = steps[: max(1, round(len(steps) * share))]
    state = steps[-1].state
    rules = state.position.rules
    told = [{"type": e.type, "round": e.round, **e.details()} for e in events_of(steps)]
    deals = {step.state.position.round: step.state.deal for step in steps}.values()
    score = Score.from_json(rules, json.loads(json.dumps(state.position.to_json())))
    replayed = replay(rules, json.loads(json.dumps(told)), deals)
    assert replayed.score == score
    if not score.is_over:
        position = state.position
        stored = json.loads(json.dumps(position.round_to_json()))
        position = Position.of(score, position.round, position.turn, stored)
        assert replayed.state(position.round) == State(position, state.deal)


@seeded
@given(any_game)
def test_no_game_outlasts_the_most_rounds_that_it_promised(steps):
    last = steps[-1].state.position.round
    for position in (step.state.position for step in steps[:-1]):
        assert position.rules.calza or last < position.round + position.most_rounds_left
