import lzma
from hashlib import sha256
from random import Random

import pytest
from django.utils import translation

from games.bots import expert, honest
from games.bots.puzzles import BANK_FILE, puzzle
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call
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
