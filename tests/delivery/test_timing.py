"""When a notice goes out, and when it does not."""

import pytest

from tests.support.api import at, start_game
from tests.support.pages import Visitor

IN_LIMA = {"time_zone": "America/Lima"}


def test_five_turns_make_one_message_most_urgent_first(betos_phone, betos_mail, ana, beto, wait):
    hours = {"C": 30, "A": 5, "E": None, "B": 6, "D": 48}
    for name, span in hours.items():
        start_game(beto, ana, name=name, clock={"turn_seconds": span and span * 3600})
        wait(seconds=2)
    wait(minutes=1)
    in_order = [f"Your turn at {name}" for name in "ABCDE"]
    assert betos_phone.titles == betos_mail.subjects() == ["Your turn at 5 tables"]
    assert betos_phone.messages[0]["body"].splitlines() == in_order
    lines = betos_mail.messages[0].get_body(["plain"]).get_content().splitlines()
    assert [line for line in lines if line.startswith("Your turn")] == in_order


def test_a_notice_waits_while_i_look_and_goes_when_i_stop(betos_phone, ana, beto, game, wait):
    looking = Visitor.signed_in_as(beto).open_table(game)
    ana.move(game, "2x3")
    for _ in range(10):
        wait(seconds=30)
        looking.poll()
    assert betos_phone.titles == []
    wait(seconds=61)
    assert betos_phone.titles == ["Your turn at Ana's table: the bid is two threes"]


def test_a_tab_that_is_hidden_lets_it_go_at_once(betos_phone, ana, beto, game, wait):
    looking = Visitor.signed_in_as(beto).open_table(game)
    ana.move(game, "2x3")
    wait(seconds=15)
    looking.client.post(
        looking.values("#stopped-looking", "action")[0],
        {"csrfmiddlewaretoken": looking.values("#stopped-looking input")[0]},
    )
    wait(seconds=0)
    assert len(betos_phone.titles) == 1


def test_if_i_move_while_looking_nothing_is_sent(betos_phone, ana, beto, game, wait):
    Visitor.signed_in_as(beto).open_table(game)
    ana.move(game, "2x3")
    wait(seconds=20)
    beto.move(game, "2x4")
    wait(minutes=10)
    assert betos_phone.titles == []


def test_an_ending_that_i_watched_is_not_sent(betos_phone, ana, beto, game, wait):
    looking = Visitor.signed_in_as(beto).open_table(game)
    ana.do(game, "resign")
    looking.show(looking.poll())
    wait(minutes=10)
    assert betos_phone.titles == []


def test_the_nights_notices_wait_for_the_morning(betos_phone, ana, beto, wait):
    beto.ok("PATCH", "/me/", IN_LIMA)
    wait(hours=16)
    for seconds in (4 * 3600, None):
        start_game(beto, ana, clock={"turn_seconds": seconds})
        wait(hours=3)
    wait(hours=1, minutes=59)
    assert betos_phone.titles == []
    wait(minutes=1)
    assert betos_phone.titles == ["Your turn at 2 tables"]


def test_quick_games_tests_and_codes_go_out_at_night(betos_mail, ana, beto, wait):
    beto.ok("PATCH", "/me/", IN_LIMA)
    wait(hours=17)
    for send in (
        lambda: start_game(beto, ana, clock={"turn_seconds": 4 * 3600 - 1}),
        lambda: beto.ok("POST", "/notifications/test/"),
        lambda: beto.ok("POST", "/sign-in/email/", {"email": "beto@example.org"}),
    ):
        send()
        wait(seconds=15)
    assert [subject[:9] for subject in betos_mail.subjects()] == [
        "Your turn",
        "This is a",
        "Your Dudo",
    ]


def test_new_hours_never_hold_a_notice_past_its_deadline(betos_phone, ana, beto, wait):
    start_game(beto, ana, clock={"turn_seconds": 4 * 3600})
    beto.ok(
        "PATCH", "/me/", {"time_zone": "UTC", "quiet_hours": {"begin": "11:00", "end": "20:00"}}
    )
    wait(seconds=15)
    assert len(betos_phone.titles) == 1


def test_each_channel_carries_the_topics_chosen_for_it(
    betos_phone, betos_mail, ana, beto, game, wait
):
    visitor = Visitor.signed_in_as(beto).open("/notices/settings/")
    visitor.press("Save", email=["results"], push=["turns"])
    ana.move(game, "2x3")
    wait(hours=1)
    wait(hours=12)
    ana.do(game, "resign")
    wait(hours=1)
    assert betos_phone.titles == ["Your turn at Ana's table: the bid is two threes"]
    assert betos_mail.subjects() == ["You won at Ana's table"]
    assert beto.notices() == ["turn", "reminder", "finished"]


def test_a_test_says_when_there_is_nowhere_to_send_it(betos_phone, beto):
    beto.ok("PATCH", "/notifications/settings/", {"push": []})
    visitor = Visitor.signed_in_as(beto).open("/notices/settings/").press("Send me a test")
    assert (
        visitor.text(".toast")
        == "Push: every topic is off, so no test goes that way. Tick one first."
    )


@pytest.mark.parametrize("body", [{"doubt_above": {"3": 1}}, {"raise_up_to": {"4": 5}}])
def test_a_turn_that_my_plan_takes_is_never_told(betos_phone, ana, beto, game, wait, body):
    beto.ok("PUT", at(game, "plan"), {"round": 1, **body})
    ana.move(game, "10x3" if "doubt_above" in body else "2x3")
    wait(seconds=1)
    assert (betos_phone.titles, beto.notices()) == ([], [])


def test_a_tab_that_nobody_touches_holds_nothing_back(betos_phone, ana, beto, game, wait):
    left_open = Visitor.signed_in_as(beto).open_table(game)
    left_open.client.defaults["HTTP_DUDO_UNATTENDED"] = "yes"
    ana.do(game, "resign")
    for _ in range(3):
        wait(seconds=30)
        left_open.poll()
    assert betos_phone.titles == ["You won at Ana's table"]


@pytest.mark.parametrize(
    ("turn_seconds", "titles"), [(200, []), (1000, ["Your time is nearly up at Beto's table"])]
)
def test_the_final_warning_waits_for_someone_who_is_looking_only_at_a_live_table(
    betos_phone, ana, beto, wait, turn_seconds, titles
):
    game = start_game(beto, ana, clock={"turn_seconds": turn_seconds})
    for _ in range(turn_seconds * 17 // 200):
        beto.ok("PUT", at(game, "looking"))
        wait(seconds=10)
    assert betos_phone.titles == titles


def test_turns_on_a_quick_clock_gather_too(betos_phone, ana, beto, wait):
    for _ in range(5):
        start_game(beto, ana, clock={"turn_seconds": 120})
        wait(seconds=1)
    wait(seconds=5)
    assert betos_phone.titles == ["Your turn at 5 tables"]


def test_word_of_a_stand_in_is_dropped_once_i_am_back(betos_phone, ana, beto, wait):
    game = start_game(beto, ana, clock={"turn_seconds": None})
    wait(days=7)
    ana.do(game, "hand-over", version=game["version"])
    beto.do(game, "back")
    wait(minutes=1)
    assert "stand-in" not in repr(betos_phone.messages)


def test_switching_quiet_hours_off_releases_what_they_held(wait, ana, beto, betos_phone):
    beto.ok("PATCH", "/me/", {"time_zone": "Asia/Kamchatka"})
    start_game(beto, ana)
    wait(minutes=5)
    assert betos_phone.titles == []
    beto.ok("PATCH", "/me/", {"quiet_hours": {"begin": "00:00", "end": "00:00"}})
    wait(seconds=1)
    assert betos_phone.titles == ["Your turn at Beto's table"]
