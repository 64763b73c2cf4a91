from random import Random
from statistics import mean

import pytest

from benchmarks.families import pace
from benchmarks.families.family import simulate
from games.engine import plans, play
from games.engine.deal import dealer_from
from games.engine.legal import legal_moves
from games.engine.moves import FACES
from games.engine.rules import PRESETS
from games.engine.state import SeatView
from games.values.paces import PACES, estimates


@pytest.mark.parametrize("preset", PRESETS)
def test_no_plan_ever_makes_an_illegal_move(preset):
    def limits():
        return {face: chance.randint(0, 30) for face in chance.sample(FACES, chance.randint(0, 6))}

    chance = Random(preset)
    dealer, answered = dealer_from(chance), 0
    for players in (2, 3, 6):
        state = play.start(PRESETS[preset], players=players, opener=0, dealer=dealer).state
        while (seat := state.position.turn) is not None:
            view = SeatView(state.position, seat, state.deal.cups[seat])
            legal = legal_moves(state.position).moves
            wild = plans.Plan(limits(), limits(), chance.choice(["ask", "dudo"]))
            for plan in (wild, plans.suggest(view)):
                assert plans.Plan.from_json(plan.to_json()) == plan
                move = plans.answer(plan, view)
                assert move in [None, *legal]
                answered += move is not None
            state = play.play(state, seat, move or chance.choice(legal), dealer).state
    assert answered > 50


@pytest.mark.parametrize("name", PACES)
def test_the_published_estimates_are_what_the_simulation_gives(name):
    chosen = PACES[name]
    family = pace.family_for(chosen.rules(), chosen.habit.kind, 2)
    games = pace.REPORTED_GAMES if family.rules.rounds else pace.ESTIMATED_GAMES
    days = round(mean(each.days for each in simulate(family, games)), 1)
    assert round(chosen.habit.looks_every * days) == estimates()[name]["2"]
