"""What each notice says by every kind of clock, as it is mailed, and whether it comes true."""

from dataclasses import replace

import pytest
from django.utils import timezone, translation

from games.delivery import messages
from games.notifications.models import Kind
from games.projections.notices import Notice
from tests.support.api import at, start_game
from tests.support.clocks import by_every_clock, expected, played_by
from tests.support.dice import load_cups
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

BELLS, TURNS = "bell, season bell", "turn, season turn"


@pytest.fixture
def mails(wait, smtp):
    """Gives a player an address. The answer reads what has been mailed since it was last asked."""

    def of(player, game):
        wait(seconds=15)
        add_address(player, "reader@example.org", smtp, deliver=send_what_is_due)
        name, read = player.see(game)["name"], len(smtp.messages)

        def since():
            nonlocal read
            wait(seconds=15)
            new, read = smtp.messages[read:], len(smtp.messages)
            bodies = [each.get_body("plain").get_content().split("--")[0] for each in new]
            lines = [line for body in bodies for line in body.splitlines() if "://" not in line]
            return " | ".join(filter(None, lines)).replace(name, "T")

        return since

    return of


NOON, IN_A_WEEK = "Tue 5 Jan, 12:00 UTC", "Mon 11 Jan, 12:00 UTC"
FORFEIT = f"Move by {NOON}, or you forfeit the game."
LOSE_THE_SEAT = f"Move by {IN_A_WEEK}, or a stand-in takes your seat until you come back."
# What someone who never moves is sent, by the hour.
IDLING = {
    TURNS: {
        12: f"Half your time is gone at T | Move by {NOON}.",
        20: f"Your time is nearly up at T | Move by {NOON}.",
        24: "Your time ran out at T",
    },
    "forfeit": {
        12: f"Half your time is gone at T, and the game is at stake | {FORFEIT}",
        20: f"Your time is nearly up at T. Move, or you forfeit | {FORFEIT}",
        24: "Your time ran out, and you lost by forfeit at T. Your place: 3 of 3.",
    },
    "none": {24: "", 48: "Whenever you are ready, it is still your turn at T"},
    "season none": {
        84: f"Half your time is gone at T | {LOSE_THE_SEAT}",
        135: f"Your time is nearly up at T | {LOSE_THE_SEAT}",
        168: "A stand-in has your seat until you come back at T | Your time ran out at T",
    },
    BELLS: {12: f"Move or leave a plan before the bell at T | The bell rings {NOON}.", 20: ""},
}


@by_every_clock(usually="forfeit")
def test_reminders_say_what_is_at_stake(wait, mails, ana, beto, cleo, clock):
    game, (reader, *_) = played_by(clock, [ana, beto, cleo])
    mailed, hour = mails(reader, game), 0
    for then, words in expected(IDLING, clock).items():
        wait(hours=then - hour)
        assert mailed() == words
        hour = then
    seen = reader.see(game)
    mine = seen["seats"][seen["you"]["seat"]]
    assert (mine["dice_count"] == 0, mine["away"]) == (clock == "forfeit", clock == "season none")


ASKED = {
    BELLS: "Your plan asks you at T: the bid is one two | "
    f"Answer before the bell rings {NOON}, or the stand-in will.",
    "else": "Your turn at T: the bid is one two",
}


@by_every_clock()
def test_a_plan_that_asks_asks(mails, ana, beto, cleo, clock):
    game, (first, reader, _) = played_by(clock, [ana, beto, cleo])
    mailed = mails(reader, game)
    reader.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "ask"})
    first.move(game, "1x2")
    assert mailed().startswith(expected(ASKED, clock))


def test_nobody_is_said_to_be_asked_at_the_bell_or_on_holiday(wait, ana, beto, cleo):
    game, _ = played_by("bell", [ana, beto, cleo])
    for player, words in ((beto, "Once the bell has rung"), (cleo, "While you are on holiday")):
        player.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "ask"})
        cleo.ok("PUT", "/me/holiday/", {"days": 3})
        page = Visitor.signed_in_as(player).open_table(game)
        assert words in page.text(".plan")
        assert words in page.open_table(game, "plan").text("form")
    wait(days=1)
    assert "turn" not in beto.notices() + cleo.notices()


@by_every_clock(usually="turn")
def test_whoever_is_knocked_out_hears_how_and_their_place(mails, ana, beto, cleo, clock):
    game, (reader, second, _) = played_by(clock, [ana, beto, cleo], dice=1)
    mailed = mails(reader, game)
    load_cups(game, "2", "3", "4")
    reader.move(game, "3x6")
    second.move(game, "dudo")
    assert mailed() == (
        f"You are out at T. {second.name} calls Dudo on three sixes. "
        f"{reader.name} bid too high and loses a die. Your place: 3 of 3."
    )


def test_so_does_whoever_loses_the_last_round_and_not_the_winner(mails, ana, beto):
    game = start_game(ana, beto, rules={"dice": 1})
    mailed = mails(ana, game)
    load_cups(game, "2", "3")
    ana.move(game, "2x6")
    beto.move(game, "dudo")
    assert mailed() == (
        "Beto won at T. Beto calls Dudo on two sixes. Ana bid too high and loses a die. "
        "Your place: 2 of 2."
    )
    assert beto.get("/notifications/")["results"][0]["text"] == "You won at Ana's table"


def test_one_whom_the_stand_in_knocks_out_is_not_told_that_it_has_their_seat(
    wait, mails, ana, beto, cleo
):
    game, (reader, second, _) = played_by("season none", [ana, beto, cleo], dice=1)
    mailed = mails(reader, game)
    wait(days=6)
    mailed()
    load_cups(game, "2", "3", "4")
    wait(days=1)
    # Whatever it bid, the cups that are lifted hold none of it.
    load_cups(game, *[str(2 + (reader.see(game)["round"]["bids"][0]["face"] == 2))] * 3)
    second.move(game, "dudo")
    told = mailed()
    assert told.startswith("You are out at T.")
    assert "The stand-in bid too high, so Cleo loses a die. Your place: 3 of 3." in told
    assert ("away" in reader.notices(), "your seat" in told) == (True, False)


RESUMED = {
    BELLS: "Play has resumed at T, and the bell is set again | The bell rings",
    "else": "Play has resumed, and it is your turn at T",
}


@by_every_clock()
def test_a_pause_says_why_and_its_end_is_told(wait, mails, mod, ana, beto, clock):
    game, (reader, other) = played_by(clock, [ana, beto])
    mailed = mails(reader, game)
    mod.do("game", game["id"], "pause")
    assert mailed().startswith("Play is paused at T. A moderator has paused this game. Nobody")
    mod.do("game", game["id"], "resume")
    assert mailed().startswith(expected(RESUMED, clock))
    wait(hours=2)
    other.ok("PUT", "/me/holiday/", {"days": 1})
    for_a_holiday = "Play is paused at T. It is for a holiday, until Tue 5 Jan, 14:00 UTC."
    assert mailed().startswith(for_a_holiday) == (clock in ("turn", "none", "bell"))


DETAIL = {"round": 2, "season": 1, "place": 2, "champion": False, "reason": "Why"}
DETAIL |= {"verdict": "warn", "until": None, "service": "Slack", "cause": "HTTP 410"}


@pytest.mark.parametrize("kind", Kind.values)
def test_no_notice_speaks_of_a_clock_that_its_table_lacks(kind):
    plain = Notice("id", kind, timezone.now(), False, DETAIL, "game", "T", deadline=timezone.now())
    clocks = {
        "turn": replace(plain, turn_seconds=60),
        "forfeit": replace(plain, turn_seconds=60, forfeits=True),
        "bell": replace(plain, has_bell=True),
        "season none": plain,
    }
    for clock, notice in clocks.items():
        with translation.override("en"):
            headline, deadline = messages.headline(notice), messages.move_by(notice)
        for word in ("forfeit", "bell"):
            assert (word in deadline) == (clock == word)
            assert word not in headline or clock == word
        with translation.override("es"):
            assert messages.headline(notice) != headline
