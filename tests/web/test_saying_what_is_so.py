"""Pages and notices tell the real state of things."""

import re

import pytest

from games.values.paces import PACES
from tests.support.api import at, play_out, start_game
from tests.support.outbox import send_what_is_due
from tests.support.smtp import add_address


def mail_state(player):
    state = player.get("/notifications/settings/")["channels"]["email"]
    return state["state"], state["last_result"]


def test_a_test_is_not_said_to_work_until_it_has_been_sent(wait, ana, anas, smtp):
    assert "Turn on push" in anas.open("/notices/settings/").press("Send me a test").text(".toast")
    assert (mail_state(ana), ana.notices()) == (("no_destination", None), [])
    add_address(ana, "ana@example.org", smtp, deliver=send_what_is_due)
    anas.press("Send me a test", quiet_from="22:00")
    assert ana.get("/me/")["quiet_hours"]["begin"] == "22:00"
    assert mail_state(ana) == ("on", "waiting")
    assert "work" not in anas.open("/notices/").text(".notice")
    wait(seconds=1)
    assert "The last one was sent" in anas.open("/notices/settings/").text(".state")
    ana.ok("PATCH", "/notifications/settings/", {"email": []})
    assert "are off" in anas.open("/account/").text(".state")
    said = anas.open("/notices/settings/").press("Send me a test").text(".toast")
    assert said == "Email: every topic is off, so no test goes that way. Tick one first."


def test_a_bounce_shows_in_the_settings(wait, ana, anas, smtp):
    add_address(ana, "ana@example.org", smtp, deliver=send_what_is_due)
    smtp.recipient_answer = "550 5.1.1 No such user"
    ana.ok("POST", "/notifications/test/")
    wait(seconds=1)
    assert mail_state(ana) == ("died", "failed")
    assert "we have switched this off" in anas.open("/notices/settings/").text(".state")
    assert "Email: our notices were refused" in anas.press("Send me a test").text(".toast")


def test_a_subject_is_the_most_important_thing_in_its_mail(wait, ana, beto, smtp):
    add_address(ana, "ana@example.org", smtp, deliver=send_what_is_due)
    start_game(ana, beto, name="One", clock={"turn_seconds": 600, "on_timeout": "forfeit"})
    wait(seconds=599)
    wait(seconds=1)
    start_game(ana, beto, name="Two")
    wait(seconds=15)
    assert smtp.subjects()[-1] == "Your time ran out, and you lost by forfeit at One"
    assert "Beto won at One" in smtp.messages[-1].get_body("plain").get_content()


def test_the_bell_keeps_one_turn_a_table(ana, beto, game, anas):
    for player, bid in ((ana, "1x2"), (beto, "1x3"), (ana, "1x4"), (beto, "1x5")):
        player.move(game, bid)
    said = anas.open("/notices/").text(".notice")
    assert said.count("Your turn") == 1
    assert "the bid is one five" in said


def test_head_to_head_says_which_side_is_ahead(ana, beto, game, anas):
    ana.do(game, "resign")
    assert "You beat them0 They beat you1" in anas.open(f"/players/{beto.id}/").text("#my-record")


def test_a_suspended_player_is_told_why_they_are_away(ana, beto, cleo, anas, mod):
    game = start_game(ana, beto, cleo)
    mod.sanction(ana, "suspend", days=1)
    assert "suspended you" in anas.open_table(game).text("#hand")
    assert "suspended you" in anas.open("/").text(".game")


def test_an_open_page_loads_afresh_when_a_mute_runs_out(wait, ana, beto, anas, mod):
    game = start_game(ana, beto, clock={"turn_seconds": None})
    mod.sanction(ana, "mute", days=1)
    assert anas.open_table(game).poll().status_code == 204
    wait(days=1, seconds=1)
    assert anas.poll()["HX-Redirect"] == f"/t/{game['id']}/"


def test_a_nudge_is_confirmed(wait, game, betos):
    wait(hours=2)
    assert betos.open_table(game).press("Nudge").text(".toast") == "You have nudged Ana."


def test_a_reporter_hears_that_the_writer_has_left(ana, beto, game):
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    beto.ok("DELETE", "/me/")
    assert "report_closed" in ana.notices()


def test_tables_where_i_am_away_stand_apart_and_one_tap_serves_for_all(wait, ana, beto, cleo, anas):
    games = [start_game(ana, beto, cleo, clock={"turn_seconds": None}) for _ in range(2)]
    wait(days=7)
    for game in games:
        beto.do(game, "hand-over", version=game["version"])
    assert anas.open("/").text("#my-games h2") == "The stand-in has your seat"
    anas.press("I'm back")
    assert [ana.see(game)["seats"][0]["away"] for game in games] == [False, False]


@pytest.mark.parametrize("pace", PACES)
def test_every_screen_gives_a_table_one_length(club, ana, anas, pace):
    def length(text):
        count, unit = re.search(r"(\d+) (day|hour|minute)", text).groups()
        return int(count) * {"day": 1440, "hour": 60, "minute": 1}[unit]

    on_the_form = length(anas.open("/new/").text(f"label:has(#pace-{pace}) .for-3"))
    in_the_room = length(anas.open_table(ana.create(pace=pace, max_players=3)).text(".length"))
    outlook = anas.open(f"/c/{club['id']}/seasons/?legs=6&table_size=3&pace={pace}").text(
        "#outlook"
    )
    season, leg = map(length, outlook.split(" in all, "))
    assert (in_the_room, leg, season) == (on_the_form, on_the_form, 6 * on_the_form)


def test_a_table_paused_on_my_move_stands_apart(beto, game, anas):
    beto.ok("PUT", "/me/holiday/", {"days": 2})
    assert anas.open("/").text("#my-games h2") == "Paused on your move"


def test_leaving_takes_back_only_my_own_words_and_each_reads_their_own(ana, beto, cleo):
    inherited = ana.create(name="Ana's idea")
    beto.join(inherited)
    ana.do(inherited, "resign")
    beto.ok("PATCH", at(inherited), {"name": "Beto's idea"})
    original = play_out(start_game(beto, ana, name="Sunday", rules={"dice": 1}), [beto, ana])
    rematch = ana.do(original, "rematch")
    beto.do(original, "rematch")
    hers = start_game(ana, beto, cleo, name="At Ana's")
    ana.ok("DELETE", "/me/")
    names = [beto.see(game)["name"] for game in (inherited, original, rematch, hers)]
    assert names == ["Beto's idea", "Sunday", "Sunday", "Table"]
    cleo.ok("PATCH", "/me/", {"language": "es"})
    seen = cleo.see(hers)
    assert (seen["name"], seen["seats"][0]["name"]) == ("Mesa", "Jugador eliminado")
