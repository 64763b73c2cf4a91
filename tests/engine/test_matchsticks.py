"""Games for matchsticks, one round after another and all at once."""

import json
from collections import Counter
from dataclasses import replace
from itertools import pairwise, permutations
from random import Random

import pytest
from hypothesis import given, settings, strategies

from games.bots.levels import STRATEGIES
from games.bots.stand_in import move_for_the_absent
from games.engine import play
from games.engine.board import Board
from games.engine.deal import SealedCups, dealer_from
from games.engine.legal import IllegalMoveError, legal_moves
from games.engine.moves import Bid
from games.engine.orders import are_fair, balanced_orders
from games.engine.plans import answer
from games.engine.replay import FalseRecordError, checked, replay
from games.engine.rules import MAX_PLAYERS, PRESETS, InvalidRulesError, Rules
from games.engine.score import Score
from games.engine.state import SeatView
from games.engine.styles import in_style
from tests.engine.tables import Table, any_rules_for_matchsticks, cups_of, table


def for_matchsticks(cups, preset="dudo", **options):
    held = cups_of(cups)
    rules = PRESETS[preset].overridden({"rounds": 6, "dice": len(held[0]), **options})
    dealt = play.start(rules, players=len(held), opener=0, dealer=lambda _: SealedCups(held, "0"))
    return Table(dealt.state)


@pytest.mark.parametrize(
    ("said", "options", "matchsticks", "won"),
    [
        ("3x2 dudo", {}, (1, 0, 0), (0, 1, 0)),
        ("2x2 dudo", {}, (0, 1, 0), (1, 0, 0)),
        ("2x2 calza", {}, (0, -1, 0), (0, 1, 0)),
        ("1x2 calza", {"calza_penalty": 2}, (0, 2, 0), (0, 0, 0)),
        ("3x2 dudo", {"preset": "strict"}, (2, 0, 0), (0, 1, 0)),
        ("2x2 pika", {"preset": "strict"}, (0, 1, 0), (1, 0, 0)),
    ],
)
def test_whoever_would_have_lost_dice_takes_matchsticks(said, options, matchsticks, won):
    game = for_matchsticks("23 14 56", **options).says(said)
    assert (game.position.matchsticks, game.position.rounds_won) == (matchsticks, won)
    assert (game.position.dice, game.reveal.changes) == ((2, 2, 2), ())
    assert (game.position.round, game.position.opener) == (2, 1)


def test_nobody_takes_more_matchsticks_than_they_could_have_lost_dice():
    assert for_matchsticks("2 3", "strict").says("1x2 dudo").position.matchsticks == (0, 1)


def scored(matchsticks, won, **more):
    rules = Rules().overridden({"rounds": 1})
    seats = len(won)
    score = Score(
        rules, (5,) * seats, called=seats, matchsticks=matchsticks, rounds_won=won, **more
    )
    return [score.place(seat) for seat in range(seats)], score.winner


def test_places_go_by_matchsticks_and_then_by_rounds_won():
    assert scored((2, 1, 1, 0), (0, 1, 2, 1)) == ([4, 3, 2, 1], 3)
    assert scored((1, 1, 2), (1, 1, 1)) == ([1, 1, 3], None)


def test_whoever_resigned_or_never_came_shares_last_place():
    assert scored((0, 0, 1, 3), (2, 2, 0, 0), resigned=(0,), never_came=(1,)) == ([3, 3, 1, 2], 2)
    assert scored((0, 2), (2, 0), never_came=(0, 1)) == ([2, 2], None)


def test_resigning_voids_nothing_until_one_player_is_left():
    game = for_matchsticks("23 14 56").says("1x2").resigns(1)
    assert [event.type for event in game.events] == ["resigned"]
    assert (game.position.round, game.position.turn, len(game.position.bids)) == (1, 1, 1)
    with pytest.raises(IllegalMoveError):
        game.resigns(1)
    assert [event.type for event in game.resigns(0).events] == ["resigned", "finished"]
    assert [game.position.place(seat) for seat in range(3)] == [2, 2, 1]


@pytest.mark.parametrize(
    ("options", "aces", "others"),
    [({}, 3, 5), ({"ace_bids": "plain"}, 5, 5), ({"in_palifico": True}, 1, 1)],
)
def test_the_least_opening_is_a_quarter_of_the_dice(options, aces, others):
    game = table(" ".join(["234"] * 6), least_opening="quarter", **options)
    assert game.legal.least == {1: aces, **dict.fromkeys(range(2, 7), others)}
    with pytest.raises(IllegalMoveError):
        game.says(f"{others - 1}x6")


@pytest.mark.parametrize(
    ("options", "option"),
    [
        ({"rounds": 0}, "rounds"),
        ({"rounds": 25}, "rounds"),
        ({"rounds": True}, "rounds"),
        ({"rounds": 6, "loss": "gap"}, "rounds"),
        ({"rounds": 6, "palifico": "once"}, "rounds"),
        ({"at_once": True}, "at_once"),
    ],
)
def test_options_that_do_not_go_together_are_refused(options, option):
    with pytest.raises(InvalidRulesError) as refusal:
        Rules().overridden(options)
    assert refusal.value.option == option


@pytest.mark.parametrize("players", range(2, MAX_PLAYERS + 1))
def test_orders_are_balanced(players):
    for rounds in range(players, 24 + players, players):
        orders = balanced_orders(players, rounds, opener=1)
        assert [order[0] for order in orders] == [(1 + n) % players for n in range(rounds)]
        positions = Counter(each for order in orders for each in enumerate(order))
        assert set(positions.values()) == {rounds // players}
        assert len(positions) == players**2
        follows = Counter(pair for order in orders for pair in pairwise(order))
        times = [follows[pair] for pair in permutations(range(players), 2)]
        # With an odd number of seats, some numbers of laps have no even spread.
        is_possible = players % 2 == 0 or rounds // players % 2 == 0
        assert max(times) - min(times) <= (0 if is_possible else 2)


def test_orders_that_favour_a_seat_are_not_fair():
    assert are_fair([(0, 1, 2), (1, 2, 0), (2, 0, 1)], 3, 3)
    assert not are_fair([(0, 1, 2), (1, 0, 2), (2, 0, 1)], 3, 3)


def random_game(rules, players, seed):
    """Moves, resignations and restores in any order. Returns each step with the game after it."""
    chance = Random(seed)
    dealer = dealer_from(chance)
    step = play.start(rules, players=players, opener=chance.randrange(players), dealer=dealer)
    played = [(step, board := Board.dealt_by(step))]
    while board.rounds:
        state, luck = board.state(chance.choice(list(board.rounds))), chance.random()
        legal = legal_moves(state.position)
        if luck < 0.01:
            step = play.resign(state, chance.choice(board.score.contenders), dealer)
        elif luck < 0.02:
            step = play.void_round(state, dealer)
        else:
            move = chance.choice(
                [*(Bid(q, face) for face, q in legal.least.items()), *legal.calls * 2]
            )
            step = play.play(state, state.position.turn, move, dealer)
        played.append((step, board := board.after(step)))
    return played


any_game = strategies.builds(
    random_game, any_rules_for_matchsticks, strategies.integers(2, 6), strategies.integers(0, 2**32)
)
seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)


def record_of(played):
    events = [event for step, _ in played for event in step.events]
    told = [
        {"seq": n, "type": e.type, "round": e.round, **e.details()} for n, e in enumerate(events)
    ]
    return json.loads(json.dumps(told))


@seeded
@given(any_game)
def test_the_score_is_the_sum_of_the_reveals_and_everyone_opens_equally_often(played):
    score, told = played[-1][1].score, record_of(played)
    called = [each for each in told if each["type"] == "reveal" and each["call"]]
    taken = Counter()
    for change in (change for each in called for change in each["matchsticks"]):
        taken[change["seat"]] += change["delta"]
    players = len(score.dice)
    assert list(score.matchsticks) == [taken[seat] for seat in range(players)]
    assert score.dice == (score.rules.dice,) * players
    assert (told[-1]["type"], told[-1]["winner"]) == ("finished", score.winner)
    if len(score.contenders) > 1:
        openers = {each["round"]: each["opener"] for each in told if "opener" in each}
        opened = Counter(openers[each["round"]] for each in called)
        assert set(opened.values()) == {-(-score.rules.rounds // players)}
        assert len(opened) == players


@seeded
@given(any_game)
def test_a_move_touches_no_other_round_and_turns_follow_the_rounds_order(played):
    for (_, before), (step, after) in pairwise(played):
        touched = {event.round for event in step.events}
        for number in after.rounds.keys() - touched:
            assert after.rounds[number] == before.rounds[number]
        for position in (each.position for each in step.in_play):
            turns = [*(bid.seat for bid in position.bids), position.turn]
            assert turns == list(position.order_of_play * len(turns))[: len(turns)]


@seeded
@given(any_game, strategies.floats(0, 1))
def test_any_part_of_a_game_replays_and_verifies(played, share):
    played = played[: max(1, round(len(played) * share))]
    board, told = played[-1][1], record_of(played)
    deals = {each.position.round: each.deal for step, _ in played for each in step.in_play}
    assert replay(board.score.rules, told, deals.values()) == board
    assert list(checked(board.score.rules, told))[-1][2].score == board.score
    assert Score.from_json(board.score.rules, board.score.to_json()) == board.score


def test_a_record_cannot_rank_last_someone_who_played():
    rules = Rules().overridden({"rounds": 3, "at_once": True})
    played = random_game(rules, 3, seed=1)
    played[-1] = play.placing_last(played[-1][0], (0,)), None
    with pytest.raises(FalseRecordError, match="did play"):
        list(checked(rules, record_of(played)))


@settings(seeded, max_examples=15)
@given(any_game)
def test_every_bot_and_plan_makes_a_legal_move(played):
    for _, board in played[:-1:25]:
        for number in list(board.rounds)[:2]:
            state = board.state(number)
            position = replace(
                state.position, rules=replace(state.position.rules, least_opening="quarter")
            )
            view = SeatView(position, position.turn, state.deal.cups[position.turn])
            moves = [
                choose(view, Random(1)) for choose in (*STRATEGIES.values(), move_for_the_absent)
            ]
            moves += filter(None, [answer(in_style("bold", view, claim=2), view)])
            assert set(moves) <= set(legal_moves(position).moves)
