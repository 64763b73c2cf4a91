"""A plan's words and its picture are true of every bid that can come."""

import re
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from games.engine import plans, play
from games.engine.deal import dealer_from
from games.engine.legal import legal_moves
from games.engine.moves import FACES, Bid, Call, PlacedBid
from games.engine.odds import chance_true
from games.engine.rules import PRESETS
from games.engine.state import SeatView
from games.engine.styles import STYLES, doubting_above, in_style
from games.web.presenters.ladder import picture
from games.wording.bids import bid_in_words
from games.wording.plans import describe_plan

NAMES = ("ace", "two", "three", "four", "five", "six")
TABLE = SimpleNamespace(seats=[SimpleNamespace(name="Ana")] * 6)


def situations(preset):
    """Views in and out of turn through random games, each with a plan of some kind."""
    chance = Random(preset)
    dealer = dealer_from(chance)
    for players in (2, 4, 5):
        rules = replace(PRESETS[preset], dice=3)
        state = play.start(rules, players=players, opener=0, dealer=dealer).state
        while not (position := state.position).is_over:
            seat = chance.choice(position.seats_in)
            view = SeatView(position, seat, state.deal.cups[seat])
            yield view, some_plan(view, chance)
            moves = legal_moves(position).moves
            move = chance.choice([*moves[:2], chance.choice(moves), moves[-1]])
            state = play.play(state, position.mover, move, dealer).state


def some_plan(view, chance):
    def limits():
        most = view.position.total_dice
        return {
            face: chance.randint(0, most) for face in chance.sample(FACES, chance.randint(0, 6))
        }

    same, otherwise = limits(), chance.choice(["ask", "dudo"])
    return chance.choice(
        [
            plans.Plan(limits(), limits(), otherwise),
            plans.Plan(same, same, otherwise),
            plans.suggest(view),
            doubting_above(limits(), view, asks=otherwise == "ask"),
            in_style(chance.choice(list(STYLES)), view),
        ]
    )


def bids_that_can_come(view):
    """By trying every chain of raises, and not by the product's own shortcut."""
    standing = view.position.standing_bid
    found = (
        {Bid(standing.quantity, standing.face)}
        if standing and view.position.turn == view.seat
        else set()
    )
    reached, frontier = set(), [view.position]
    while frontier:
        for bid in legal_moves(frontier.pop()).moves:
            if isinstance(bid, Bid) and bid not in reached:
                reached.add(bid)
                frontier.append(faced_with(view, bid).position)
    return found | reached


def faced_with(view, bid):
    bids = (*view.position.bids, PlacedBid(0, bid.quantity, bid.face))
    return replace(view, position=replace(view.position, bids=bids, turn=view.seat))


def kind(reply):
    return "doubt" if reply == Call.DUDO else "raise" if reply else "ask"


def limits_in(words):
    limits = {}
    for count, faces in re.findall(r"(\d+) ([a-z ]+)", words):
        named = [face for face in FACES if re.search(rf"\b{NAMES[face - 1]}", faces)]
        limits |= dict.fromkeys(named or set(FACES) - set(limits), int(count))
    return limits


def as_read(sentences, view, bid):
    """What someone who has only the words expects."""
    raising, doubts, rest = {}, False, "ask"
    for sentence in sentences:
        if sentence.startswith("Raise up to"):
            raising = limits_in(sentence)
        elif sentence.startswith("Doubt more than"):
            doubts = bid.quantity > limits_in(sentence).get(bid.face, 99)
        elif sentence == "Doubt anything above that.":
            doubts = bid.quantity > raising.get(bid.face, 0)
        elif sentence in ("Otherwise doubt.", "Doubt any bid."):
            rest = "doubt"
    least = legal_moves(view.position).least
    can_raise = any(least[face] <= raising.get(face, 0) for face in least)
    return "doubt" if doubts else "raise" if can_raise else rest


def as_pictured(shown, bid):
    """By the rung's colour, and by what a screen reader is told."""
    [row] = [row for row in shown.rows if row.face == bid.face]
    labels = {rung.label: rung.kind for rung in row.rungs}
    is_past_the_end = bid.quantity >= shown.last and f"{shown.last}+" in labels
    coloured = labels[f"{shown.last}+" if is_past_the_end else str(bid.quantity)]
    [spoken] = [
        word
        for word, low, high in re.findall(
            r"(raise|ask|doubt)(?: me)? on (\d+)(?: to (\d+))?", row.words
        )
        if int(low) <= bid.quantity <= int(high or low)
    ]
    return coloured, spoken


@pytest.mark.parametrize("preset", ["dudo", "perudo", "liars_dice", "fixed_face", "quick"])
def test_words_picture_and_examples_agree_with_the_answer_to_every_bid(preset):
    checked = 0
    for view, plan in situations(preset):
        shown, true_sentences = picture(plan, TABLE, view), set()
        for bid in bids_that_can_come(view):
            reply = plans.answer(plan, then := faced_with(view, bid))
            assert as_read(describe_plan(plan), then, bid) == kind(reply), (plan, bid)
            assert as_pictured(shown, bid) == (kind(reply), kind(reply)), (plan, bid)
            effect = {"doubt": "call Dudo", "ask": "be asked"}.get(kind(reply))
            true_sentences.add((bid_in_words(bid), effect or f"say {bid_in_words(reply)}"))
            checked += 1
        for example in shown.examples if shown else ():
            said = re.search(r"(?:says|said) (.*?), (?:so )?you will (.*)\.", example)
            assert said.groups() in true_sentences
    assert checked > 500


def test_one_face_with_equal_limits_does_not_speak_for_the_others():
    assert describe_plan(plans.Plan({5: 3}, {5: 3})) == [
        "Doubt more than 3 fives.",
        "Raise up to 3 fives.",
        "Otherwise ask me.",
    ]


@pytest.mark.parametrize("preset", ["dudo", "no_wilds", "fixed_face"])
def test_a_style_never_asks_nor_doubts_what_it_holds_and_a_bolder_one_doubts_less(preset):
    for view, _plan in situations(preset):
        made = [in_style(style, view) for style in STYLES]
        for bid in bids_that_can_come(view):
            then = faced_with(view, bid)
            kinds = [kind(plans.answer(plan, then)) for plan in made]
            assert "ask" not in kinds
            assert kinds == sorted(kinds)
            assert "doubt" not in kinds or chance_true(then, bid) < 1
