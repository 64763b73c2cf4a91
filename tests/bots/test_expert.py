from dataclasses import replace

import pytest

from games.bots import expert, habits
from games.bots.beliefs import read_cup
from games.bots.hands import hands_of
from games.engine.moves import Bid, Call
from games.engine.odds import exactly
from games.engine.rules import Rules
from games.engine.state import SeatView
from tests.engine.tables import table


def mix_at(game):
    seat = game.position.turn
    return expert.tuned().mix(SeatView(game.position, seat, game.state.deal.cups[seat]))


def believed_count(game, face):
    cup = read_cup(game.position, 0, expert.tuned().habits)
    return sum(held * chance for held, chance in enumerate(hands_of(5, True).counts(face, cup)))


def test_before_any_bid_a_cup_is_binomial():
    cup = read_cup(table().position, 0, expert.tuned().habits)
    binomial = [exactly(5, held, wild=True) for held in range(6)]
    assert hands_of(5, True).counts(4, cup) == pytest.approx(binomial)


def test_each_bid_on_a_face_makes_it_likelier_in_that_cup():
    silent, once, twice = (
        believed_count(table("23456 23456").says(bids), 4) for bids in ("", "2x4", "2x4 2x5 3x4")
    )
    assert silent < once < twice


@pytest.mark.parametrize("standing", [None, Bid(3, 4), Bid(2, 1), Bid(10, 1)])
def test_the_modelled_replies_of_every_cup_add_up(standing):
    facing = expert.tuned().habits, habits.Setting(Rules(), False, 10), 5, standing
    columns = [habits.doubts(*facing), *habits.raises(*facing).values()]
    assert [sum(cup) for cup in zip(*columns, strict=True)] == pytest.approx([1] * 252)


def test_its_search_mixes_its_openings_and_sometimes_names_a_face_it_lacks():
    mix = mix_at(table("22335 23456", open_on_aces=False))
    assert max(mix.values()) < 0.9
    assert 0.02 < sum(chance for bid, chance in mix.items() if bid.face in (4, 6)) < 0.6


def test_its_search_calls_calza_on_a_palifico_opener_who_probably_holds_the_face():
    game = table("4 235", in_palifico=True).says("1x4")
    worths = expert.tuned().outlook(SeatView(game.position, 1, (2, 3, 5))).worths()
    assert max(worths, key=worths.get) is Call.CALZA


def test_it_takes_pika_when_dudo_risks_more_for_the_same_gain():
    mix = mix_at(table("23456 22334", pika=True).says("4x6"))
    assert mix[Call.PIKA] > mix[Call.DUDO]


def test_it_bids_more_carefully_when_the_next_player_doubts_everything():
    view = SeatView(table("22335 23456", dudo_penalty=2).position, 0, (2, 2, 3, 3, 5))
    tuned = expert.tuned()
    wary = replace(tuned, habits=replace(tuned.habits, rash=0.99, meek=0.0))
    certain = sum(p for bid, p in wary.mix(view).items() if bid.quantity <= view.held(bid.face))
    assert certain > 0.9
