"""What each status line says, by every kind of clock and seat, and whether it is so."""

from types import SimpleNamespace

import pytest

from games.models import Seat
from tests.support.api import at, quick_move, spoken
from tests.support.clocks import by_every_clock, expected, played_by
from tests.support.dice import load_cups
from tests.support.pages import Visitor

BELLS, SEASONS = "bell, season bell", "season turn, season none, season bell"
PAUSING, NEVER_PAUSING = "turn, none, bell", f"forfeit, {SEASONS}"


def holiday(player):
    player.ok("PUT", "/me/holiday/", {"days": 3})


def plan(player, game, **orders):
    player.ok("PUT", at(game, "plan"), {"round": 1, **orders})


# Each puts the reader in a kind of seat, and gives the reader.


def to_move(t):
    return t.first


def to_wait(t):
    return t.second


def with_a_plan(t):
    plan(t.second, t.game, style="normal")
    return t.second


def whose_plan_is_due(t):
    with_a_plan(t)
    t.first.move(t.game, "1x2")
    return t.second


def whose_plan_asks(t):
    plan(t.second, t.game)
    t.first.move(t.game, "1x2")
    return t.second


def whose_rival_is_on_holiday(t):
    t.third.do(t.game, "resign")
    mover, other = (
        (t.first, t.second) if t.first.see(t.game)["you"]["legal"] else (t.second, t.first)
    )
    holiday(other)
    return mover


def on_holiday_in_turn(t):
    mover = whose_rival_is_on_holiday(t)
    (t.second if mover is t.first else t.first).ok("DELETE", "/me/holiday/")
    holiday(mover)
    return mover


def on_holiday_among_three(t):
    holiday(t.second)
    return t.second


def held_in_turn(t):
    t.mod.do("game", t.game["id"], "pause")
    return t.first


def held_off_turn(t):
    held_in_turn(t)
    return t.second


def suspended(t):
    t.mod.sanction(t.second, "suspend", days=1)
    return t.second


def out(t):
    t.third.do(t.game, "resign")
    return t.third


MY_TURN = ("Your turn", "No bid yet", "Choose a bid")
AT_STAKE = ("Your turn", "If your time runs out, you forfeit the game.", "Choose a bid")
WAITING = ("Their turn", "No bid yet", "Waiting for")
HELD = "A moderator has paused this game. Nobody can move"
STOOD_IN = "your plan or the stand-in plays for you."

# By seat and clock: the heading in my games, words in the game's row, and words at the table.
LINES = {
    to_move: {"forfeit": AT_STAKE, "else": MY_TURN},
    to_wait: {
        BELLS: ("Leave a plan", "No bid yet", "The bell rings Tue 5 Jan"),
        "turn, forfeit, season turn": ("Their turn", "24 h left", "Until Tue 5 Jan"),
        "season none": ("Their turn", "7 d left", "Until Mon 11 Jan"),
        "none": WAITING,
    },
    with_a_plan: {"else": ("Their turn", "No bid yet", "Drop it")},
    whose_plan_is_due: {"else": ("Their turn", *["Your plan will answer in a moment."] * 2)},
    whose_plan_asks: {"forfeit": AT_STAKE, "else": ("Your turn", "One two", "Choose a bid")},
    whose_rival_is_on_holiday: {
        PAUSING: ("Paused on your move", "On holiday: ", "You can still move."),
        NEVER_PAUSING: ("Your turn", "", "Choose a bid"),
    },
    on_holiday_in_turn: {
        PAUSING: ("Paused on your move", *["To move now, end your holiday."] * 2),
        SEASONS: ("Their turn", STOOD_IN, STOOD_IN),
        "forfeit": AT_STAKE,
    },
    on_holiday_among_three: {"forfeit": WAITING, "else": ("Their turn", STOOD_IN, STOOD_IN)},
    held_in_turn: {"else": ("Paused on your move", HELD, HELD)},
    held_off_turn: {"else": ("Paused", HELD, HELD)},
    suspended: {
        "forfeit": WAITING,
        "else": ("The stand-in has your seat", "suspended you", "has your seat until then"),
    },
    out: {"else": ("You are out", "Your place: 3 of 3.", "Your place: 3 of 3.")},
}


@pytest.mark.parametrize("seat", LINES, ids=lambda seat: seat.__name__)
@by_every_clock()
def test_status_lines(request, wait, ana, beto, cleo, clock, seat):
    game, (first, second, third) = played_by(clock, [ana, beto, cleo])
    mod = (
        request.getfixturevalue("mod") if seat in (held_in_turn, held_off_turn, suspended) else None
    )
    reader = seat(SimpleNamespace(game=game, first=first, second=second, third=third, mod=mod))
    heading, in_the_row, at_the_table = expected(LINES[seat], clock)

    page = Visitor.signed_in_as(reader).open_table(game)
    hand, badge = page.text("#hand"), page.values("#bar", "data-turns")
    assert at_the_table in hand
    # A reveal that has not been watched would take the place of the row's words.
    Seat.objects.update(seen_seq=reader.see(game)["last_seq"])
    assert page.open("/").text("#my-games h2") == heading
    assert in_the_row in page.text(".game")

    # Whatever calls for the reader does so everywhere.
    [listed] = reader.get("/games/")["results"]
    flags = listed["your_turn"], listed["needs_plan"]
    assert flags == (heading == "Your turn", heading == "Leave a plan")
    assert badge == page.values("#bell", "data-turns") == [str(sum(flags))]
    assert (game["id"] in page.open("/next/").address) == any(flags)

    if "Choose a bid" in hand or "You can still move" in hand:
        reader.move(game, quick_move(reader.see(game)))
    elif "Nobody can move" in hand:
        move = {"version": listed["version"], **spoken("1x2")}
        assert reader.cannot(game, "moves", **move) == "409 wrong_status"


EFFECTS = {
    2: {PAUSING: "pauses", "forfeit": "forfeit", SEASONS: "season"},
    3: {PAUSING: "stand_in", "forfeit": "forfeit", SEASONS: "season"},
}


@pytest.mark.parametrize("people", EFFECTS)
@by_every_clock()
def test_a_holiday_does_what_its_page_said(wait, ana, beto, cleo, clock, people):
    game, (reader, *_) = played_by(clock, [ana, beto, cleo][:people])
    [said] = reader.get("/me/holiday/tables/")["results"]
    assert said["effect"] == expected(EFFECTS[people], clock)
    rules = Visitor.signed_in_as(reader).open_table(game, "about").text()
    assert ("holidays do not stop it" in rules) == (clock == "season bell")
    holiday(reader)
    wait(seconds=0)
    is_paused, stood_in = reader.see(game)["paused"] is not None, bool(reader.events(game, "bid"))
    assert is_paused == (said["effect"] == "pauses")
    assert stood_in == (said["effect"] in ("stand_in", "season"))
    assert reader.get("/me/holiday/tables/")["results"] == [said]


def test_turns_come_first_then_plans_by_their_bell_and_tables_that_i_am_out_of_last(
    wait, ana, beto, cleo, anas
):
    def start(*people, **clock):
        game = people[0].create(clock=clock)
        for each in people[1:]:
            each.join(game)
        return people[0].do(game, "start")

    soon, late = (start(beto, ana, round_seconds=seconds) for seconds in (3600, 7200))
    mine, theirs, left = (
        start(ana, beto),
        start(beto, ana),
        start(beto, ana, cleo, round_seconds=60),
    )
    wait(seconds=1)
    ana.do(left, "resign")
    order = [each["id"] for each in (mine, soon, late, theirs, left)]
    assert [each["id"] for each in ana.get("/games/")["results"]] == order
    assert [each["id"] for each in ana.get("/games/?turn=mine")["results"]] == order[:1]
    assert anas.open_table(mine).text("#elsewhere") == "Awaited at 2 more tables"
    assert soon["id"] in anas.follow("2 more tables").address
    assert late["id"] in anas.follow("Next table").address
    for game in (soon, late):
        plan(ana, game, style="normal")
    assert anas.open_table(late).text("#elsewhere") == "Your turn at 1 more table"
    # A plan is for one round, so the next needs another.
    load_cups(soon, "22222", "33333")
    beto.move(soon, "10x6")
    ana.move(soon, "dudo")
    assert anas.open_table(late).text("#elsewhere") == "Awaited at 2 more tables"
