from dataclasses import replace
from random import Random

import pytest
from hypothesis import given, settings, strategies

from games.bots import coach, expert
from games.bots.certainty import is_sure_to_lose
from games.bots.coach import Verdict
from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call, PlacedBid, move_from
from games.engine.replay import Decision
from games.engine.rules import Rules
from games.engine.state import Position, SeatView
from games.wording.coaching import describe_remark
from tests.engine.tables import any_rules


def facing(cup, others, *said, rules=None):
    """Seat 0 is to move, and the bids went round the table up to it."""
    dice, bids = (len(cup), *others), [move_from(each) for each in said]
    opener = -len(bids) % len(dice)
    placed = [PlacedBid((opener + n) % len(dice), b.quantity, b.face) for n, b in enumerate(bids)]
    position = Position(rules or Rules(), dice, 1, opener, 0, False, tuple(placed))
    return SeatView(position, 0, tuple(map(int, cup)))


def judged(view, move):
    return coach.remark_on(Decision(seq=1, view=view, move=move, by_stand_in=False))


@strategies.composite
def views(draw):
    rules, chance = draw(any_rules), Random(draw(strategies.integers()))
    most = min(rules.dice, chance.choice([1, 1, 2, 5]))
    mine, *others = (chance.randint(1, most) for _ in range(chance.choice([2, 2, 3])))
    cup, said = sorted(chance.choices(FACES, k=mine)), []
    for _ in range(chance.randrange(6)):
        if least := legal_moves(facing(cup, others, *said, rules=rules).position).least:
            face = chance.choice(list(least))
            said.append(f"{least[face]}x{face}")
    return facing(cup, others, *said, rules=rules)


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(views())
def test_it_never_endorses_a_sure_loss_and_never_faults_the_expert(view):
    legal, mix = legal_moves(view.position), expert.tuned().mix(view)
    there_is_hope = not all(is_sure_to_lose(view, move) for move in legal.moves)
    for move in {*legal.calls, *mix, legal.moves[0], legal.moves[-1]}:
        remark = judged(view, move)
        assert coach.Remark.from_json(remark.to_json()) == remark
        assert is_sure_to_lose(view, remark.expert_move) != there_is_hope
        assert (remark.verdict is Verdict.NO_WAY_OUT) != there_is_hope
        if move in mix:
            assert coach.moments([remark]) == []
            assert remark.verdict not in (Verdict.MISTAKE, Verdict.SURE_LOSS)


def test_doubting_a_die_in_ones_own_cup_is_called_what_it_is():
    remark = judged(facing("3", [1], "1x2", "1x3"), Call.DUDO)
    assert isinstance(remark.expert_move, Bid)
    assert coach.moments([remark]) == [remark]
    assert "made the bid true. That move was certain to lose the round." in describe_remark(remark)


@pytest.mark.parametrize(
    ("cup", "said", "move", "lost"),
    [
        ("3", ["1x3"], Call.DUDO, True),
        ("3", ["1x4"], Call.DUDO, False),
        ("3", ["2x4"], Call.CALZA, True),
        ("3", ["1x4"], Bid(2, 4), False),
        ("3", ["2x6"], Bid(2, 1), True),
        ("1", ["2x6"], Bid(2, 1), False),
    ],
)
def test_what_is_sure_to_lose(cup, said, move, lost):
    assert is_sure_to_lose(facing(cup, [1], *said), move) == lost


def test_it_shows_the_reading_of_the_bids_that_it_judged_by():
    remark = judged(facing("22346", [5], "2x5", "2x6", "3x5"), Call.DUDO)
    assert remark.chance == pytest.approx(0.21, abs=0.005)
    assert remark.chance_read > 0.4
    assert "21% likely to be true. After 2 bids on fives, nearer" in describe_remark(remark)


def test_a_bluff_is_called_a_bluff():
    views = [facing([die], [1], f"1x{face}") for die in FACES for face in FACES[1:]]
    bluffs = [judged(view, move) for view in views for move in expert.tuned().mix(view)]
    said = [
        describe_remark(each)
        for each in bluffs
        if isinstance(each.move, Bid) and each.chance_read < 0.25
    ]
    assert said
    assert all("It is a bluff" in each for each in said)


def test_with_one_die_each_the_cost_is_a_chance_of_winning_and_not_two_dice():
    remark = judged(facing("3", [1], "2x4"), Bid(2, 5))
    assert (remark.expert_move, remark.verdict) == (Call.DUDO, Verdict.MISTAKE)
    assert remark.win_cost == pytest.approx(remark.cost / 2)
    assert 0.5 < remark.win_cost <= 1
    assert "dice" not in describe_remark(remark)


@pytest.mark.parametrize("cup", ["22346", "11255", "23456"])
def test_with_thirty_dice_it_opens_within_sight_of_the_count(cup):
    for bid in expert.tuned().mix(facing(cup, [5] * 5)):
        assert bid.quantity >= (3 if bid.face == 1 else 6)


def test_it_praises_a_move_that_reads_the_bids_and_says_when_it_is_unsure():
    view = facing("22346", [5], "2x5", "2x6", "3x5")
    views = [
        view,
        facing("23455", [5], "2x6", "3x5", "4x6"),
        facing("12346", [5], "3x5", "3x6", "4x5"),
    ]
    remarks = [judged(v, move) for v in views for move in legal_moves(v.position).moves]
    said = {each.verdict: describe_remark(each) for each in remarks}
    assert "Well played" in said[Verdict.GOOD]
    assert "is not sure" in said[Verdict.CLOSE]


def test_every_sure_loss_is_listed_beside_the_three_costliest_mistakes():
    mistake = judged(facing("3", [1], "2x4"), Bid(2, 5))
    mistakes = [replace(mistake, seq=seq, win_cost=seq / 10) for seq in range(1, 6)]
    lost = judged(facing("3", [1], "1x2", "1x3"), Call.DUDO)
    losses = [replace(lost, seq=seq, cost=0.01, win_cost=0.001) for seq in range(6, 10)]
    assert coach.moments(mistakes + losses) == mistakes[2:] + losses
    assert describe_remark(losses[0]).endswith("less than 1 game won in 100. (An estimate.)")
    mistakes[4] = replace(mistakes[4], in_void_round=True)
    assert coach.moments(mistakes) == mistakes[1:4]


@pytest.mark.parametrize(
    ("said", "move", "words"),
    [
        ("2x4", Bid(2, 5), "With that cup, the bid was impossible."),
        ("2x4", Call.DUDO, "With that cup, the bid was impossible."),
        ("2x4", Call.CALZA, "With that cup, it was impossible for the bid to be exact."),
        ("1x2", Bid(2, 3), "From that cup, the bid was 33% likely to be true."),
    ],
)
def test_only_the_impossible_is_called_impossible(said, move, words):
    assert describe_remark(judged(facing("3", [1], said), move)).startswith(words)


def test_a_mistake_is_compared_with_the_experts_move_in_one_measure():
    view = facing("22346", [5], "2x5", "2x6", "3x5")
    remarks = [judged(view, move) for move in legal_moves(view.position).moves]
    mistakes = [each for each in remarks if each.verdict is Verdict.MISTAKE]
    assert mistakes
    for each in mistakes:
        comparison = describe_remark(each).partition("The expert would")[2]
        assert f"That wins about {round(each.win_cost * 100)} more games in 100." in comparison
        assert "%" not in comparison
