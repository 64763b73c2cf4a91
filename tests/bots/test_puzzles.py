import lzma
from collections import Counter
from dataclasses import replace
from hashlib import sha256
from itertools import product
from random import Random

import pytest
from django.utils import translation

from games.bots import expert, honest
from games.bots.puzzles import BANK_FILE, puzzle
from games.bots.replies import replies_to_raises
from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call, PlacedBid
from games.engine.state import SeatView
from games.wording.puzzles import explanation

SIZE = 668


@pytest.fixture(scope="module")
def bank():
    return [puzzle(number) for number in range(1, SIZE + 1)]


def test_the_bank_that_stored_answers_refer_to_is_unchanged_and_goes_round(bank):
    assert sha256(lzma.decompress(BANK_FILE.read_bytes())).hexdigest()[:16] == "ef0cf99b35d0ec49"
    assert puzzle(SIZE + 1) == bank[0]
    assert len({each.view for each in bank}) == SIZE


def test_every_puzzle_offers_the_calls_and_least_raises_and_has_one_clear_answer(bank):
    for each in bank:
        legal = legal_moves(each.view.position)
        raises = [Bid(quantity, face) for face, quantity in legal.least.items()]
        assert [choice.move for choice in each.choices.values()] == [*legal.calls, *raises]
        best, second, *_ = sorted((c.winning for c in each.choices.values()), reverse=True)
        assert best - second >= 0.03
        assert each.best.move in expert.solved_moves(each.view)


def test_no_habit_of_answering_solves_most_of_them(bank):
    by_the_odds = sum(honest.choose(each.view, Random(0)) == each.best.move for each in bank)
    assert by_the_odds == SIZE / 2
    assert sum(each.best.move is Call.DUDO for each in bank) / SIZE < 0.51


@pytest.mark.parametrize("language", ["en", "es"])
def test_every_answer_is_explained_by_its_own_figures(bank, language):
    with translation.override(language):
        for each in bank[:100]:
            told = {" ".join(explanation(each, choice)) for choice in each.choices.values()}
            # The best and the next best are compared with each other.
            assert len(told) == len(each.choices) - 1


def test_a_bluff_that_lives_on_a_wrong_calza_says_so():
    found = puzzle(29)
    assert explanation(found, found.best)[2] == (
        "A bid of six fives is a pure bluff: with your cup it is impossible. In their seat, the "
        "expert bot answers it with Dudo 21% of the time, and with Calza 79%. "
        "Their Calza never costs you a die, and costs them one unless the bid is exact."
    )


def test_the_replies_are_those_of_the_expert_itself_over_every_roll():
    view, bid = puzzle(29).view, Bid(6, 5)
    said = (*view.position.bids, PlacedBid(view.seat, bid.quantity, bid.face))
    rolls = Counter(tuple(sorted(roll)) for roll in product(FACES, repeat=view.unseen))

    def mix(cup, bids):
        return expert.tuned().mix(SeatView(replace(view.position, bids=bids, turn=1), 1, cup))

    made = Counter()
    for cup, weight in rolls.items():
        for index in range(0, len(said), 2):
            if weight:
                weight *= mix(cup, said[:index]).get(Bid(said[index].quantity, said[index].face), 0)
        if weight:
            made.update({move: weight * chance for move, chance in mix(cup, said).items()})
    shares = {call: made[call] / made.total() for call in (Call.DUDO, Call.CALZA)}
    assert replies_to_raises(view)[bid] == pytest.approx(shares, abs=1e-5)


def test_a_figure_that_the_bank_rounded_to_nothing_is_not_called_a_certainty():
    found = puzzle(28)
    assert found.choices["5x5"].right == 0
    assert "is true only <1% of the time" in explanation(found, found.choices["5x5"])[2]
