"""The main journeys on a line that is slow, loses answers and goes dead."""

from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.api import at, in_turn, seat_everyone, start_game
from tests.support.line import SLOW
from tests.support.scenes import lose_a_die
from tests.support.waiting import eventually

pytestmark = pytest.mark.thorough
UNSENT = "That may not have arrived. It is safe to try again."


@pytest.fixture
def slow_phone(phone, line):
    """The line turns slow once the first page is there. Only localhost has a service worker."""

    def another(player, address, **options):
        line.delay = (0, 0)
        screen = phone(player, over=line, **options)
        screen.page.goto(address)
        if options.get("host") == "localhost":
            screen.page.wait_for_function("() => navigator.serviceWorker.controller")
        line.delay = SLOW
        return screen

    return another


def table(game):
    return f"/t/{game['id']}/"


def until(screen, check):
    """Playwright hears from its browser only while it is being called."""
    eventually(lambda: screen.page.wait_for_timeout(10) or check())


def seen_by(server, player):
    whose = f"(SELECT id FROM accounts_player WHERE public_id = '{player.id}')"
    return server.sql(f"SELECT seen_seq FROM games_seat WHERE player_id = {whose}")[0][0]


def write(screen, field, text):
    screen.find(f"[name={field}]").evaluate(
        "field => document.querySelectorAll('details').forEach(d => d.open ||= d.contains(field))"
    )
    screen.find(f"[name={field}]").press_sequentially(text)


def test_two_newcomers_play_a_game_though_every_first_answer_is_lost(slow_phone, line, server):
    ana = slow_phone(None, "/new/", host="localhost")
    ana.find("[name=player_name]").fill("Ana")
    ana.find("label:has([name=pace][value=classic])").tap()
    ana.find("details:has([name=name]) > summary").first.tap()
    ana.find("[name=name]").fill("Bad line")
    with line.dropping("POST"):
        ana.button("Create table").tap(no_wait_after=True)
        expect(ana.find(".toast")).to_have_text(UNSENT)
    expect(ana.find("[name=name]")).to_have_value("Bad line")
    ana.page.wait_for_timeout(1500)
    ana.button("Create table").tap()
    expect(ana.find("#room")).to_be_visible()
    [(game, invite)] = server.sql("SELECT id, invite FROM games_game WHERE name = 'Bad line'")

    # With no service worker the browser shows a page of its own, and he taps the link again.
    beto = slow_phone(None, f"/join/{invite}")
    beto.find("[name=player_name]").fill("Beto")
    with line.dropping("POST"):
        beto.button("Take a seat").tap(no_wait_after=True)
        until(beto, lambda: "chrome-error" in beto.page.url)
    beto.page.goto(f"/join/{invite}")
    expect(beto.find(".chairs li:has-text('you') .clip")).to_have_text("Beto")
    expect(ana.find(".chairs li > .clip")).to_have_text(["Ana", "Beto"])

    with line.dropping("POST"):
        ana.button("Start the game").tap(no_wait_after=True)
        for screen in (ana, beto):
            expect(screen.find(".my-dice")).to_be_visible()
            screen.page.wait_for_load_state()
        opener, caller = (ana, beto) if ana.find("#bid").count() else (beto, ana)
        opener.bid()
        caller.call("dudo")
        for screen in (ana, beto):
            expect(screen.find(".verdict:visible")).to_contain_text("loses a die")
    for screen in (ana, beto):
        expect(screen.catch_up().find(".toast, #offline")).to_have_count(0)
    moves = f"SELECT type FROM games_event WHERE game_id = '{game}' AND type IN ('bid', 'reveal')"
    assert sorted(server.sql(moves)) == [("bid",), ("reveal",)]


def test_the_offline_page_gives_way_and_back_to_a_refused_form_does_not_show_it(slow_phone, line):
    screen = slow_phone(None, "/account/sign-in/", host="localhost")
    screen.find("[name=code]").fill("wrong")
    screen.find("[name=code]").press("Enter")
    expect(screen.find(".error")).to_be_visible()
    with line.offline():
        screen.link("How to play").first.tap()
        expect(screen.find("h1")).to_have_text("No connection")
    screen.page.evaluate("dispatchEvent(new Event('online'))")
    expect(screen.find("h1")).to_have_text("How to play")
    screen.page.go_back()
    expect(screen.find("[name=code]")).to_be_visible()


def test_what_was_missed_offline_is_counted_and_my_knock_out_is_shown(slow_phone, line, server):
    ana, beto, cleo = players = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*players, preset="liars_dice", rules={"dice": 4})
    screen = slow_phone(ana, table(game))
    lose_a_die(ana, game, players)
    screen.button("Continue").tap()
    with line.stalling("GET /t/"):
        earlier = len(line.exchanges)
        for loser in (ana, ana, ana):
            lose_a_die(loser, game, players)
        eventually(lambda: any(each.status for each in line.exchanges[earlier:]))
        with line.offline():
            for loser in (beto, cleo, beto, cleo, beto):
                lose_a_die(loser, game, players)
            expect(screen.find("#offline")).to_contain_text("No connection")
            # As if the line had been dead for that long.
            then = f"{datetime.now(UTC) - timedelta(seconds=64):%Y-%m-%d %H:%M:%S}"
            server.sql(f"UPDATE games_event SET at = '{then}' WHERE game_id = '{game['id']}'")
    news = "While you were away: 8 rounds. You lost 3 dice. You are out."
    expect(screen.find(".news")).to_have_text(news)
    screen.page.reload()
    expect(screen.find(".news")).to_have_text(news)
    expect(screen.find(".past[open] .round")).to_have_text(["Round 2", "Round 3", "Round 4"])
    expect(screen.find(".past[open] .verdict").last).to_be_in_viewport(ratio=1)
    screen.link("Show rounds 5 to 6").tap()
    expect(screen.find("#missed .past")).to_have_count(8)
    # Even if the page's word does not get through by itself.
    with line.losing("GET .*/seen/"):
        screen.find("#missed .button").tap()
        until(screen, lambda: "dudo_shown" in str(screen.context.cookies()))
        screen.page.reload()
        expect(screen.find("#hand")).to_contain_text("You are out")
        expect(screen.find("#missed")).to_have_count(0)


def test_news_that_overtakes_a_script_leaves_the_page_whole(phone, line, server):
    players = server.guests("Ana", "Beto")
    opener, me = in_turn(game := start_game(*players), players)
    screen = phone(me, over=line)
    with line.stalling("GET .*/playback"):
        screen.page.goto(table(game), wait_until="commit")
        expect(screen.find(".off-turn")).to_be_visible()
        opener.move(game, "2x2")
        screen.page.wait_for_timeout(1500)
    expect(screen.find("#story .bid")).to_contain_text("two twos")
    expect(screen.find("#bid")).to_be_visible()


def test_a_reveal_is_not_seen_until_it_has_been_dismissed(slow_phone, server):
    ana, *_ = players = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*players, preset="liars_dice", rules={"dice": 1})
    screen = slow_phone(ana, table(game))
    lose_a_die(ana, game, players)
    [reveal] = ana.events(game, "reveal")
    expect(screen.button("Continue")).to_be_visible()
    screen.page.reload()
    expect(screen.find(".verdict:visible")).to_contain_text("Ana bid too high")
    assert seen_by(server, ana) < reveal["seq"]
    screen.page.get_by_text("Continue", exact=True).tap()
    until(screen, lambda: seen_by(server, ana) > reveal["seq"])


@pytest.mark.parametrize("field", ["text", "notes"])
def test_i_keep_writing_through_the_start_a_call_and_a_fresh_page(slow_phone, line, server, field):
    ana, beto, cleo = players = server.guests("Ana", "Beto", "Cleo")
    game = seat_everyone(*players, preset="liars_dice")
    if field == "notes":
        ana.do(game, "start")
    screen = slow_phone(beto, table(game))
    box = screen.find(f"#talk [name={field}]")
    write(screen, field, "one ")
    if field == "text":
        ana.do(game, "start")
    expect(box).to_be_focused()
    lose_a_die(beto, game, players)
    expect(screen.button("Continue")).to_be_visible()
    screen.page.keyboard.type("two ")
    screen.page.reload()
    expect(box).to_be_focused()
    screen.page.keyboard.type("three")
    expect(box).to_be_in_viewport()
    expect(box).to_have_value("one two three")
    assert cleo.get(at(game, "chat"))["results"] == []


def test_the_warning_goes_once_the_move_or_the_talk_has_arrived(slow_phone, line, server):
    players = server.guests("Ana", "Beto")
    me, _ = in_turn(game := start_game(*players), players)
    screen = slow_phone(me, table(game))
    with line.losing("GET"), line.dropping("POST"):
        screen.bid("3x4")
        expect(screen.find(".toast")).to_have_text(UNSENT)
    expect(screen.find(".off-turn")).to_be_visible()
    assert screen.find(".toast").count() == 0

    # This time it is on screen before its own request fails.
    with line.stalling("POST"), line.dropping("POST"):
        write(screen, "text", "Hola\n")
        expect(screen.find(".said")).to_contain_text("Hola")
        expect(screen.find("[name=text]")).to_have_value("")
        with line.losing("GET"), line.losing("POST"):
            line.cut()
            expect(screen.find("#offline")).to_be_visible()
            expect(screen.find("form.htmx-request")).to_have_count(0)
            assert screen.find(".toast").count() == 0
    assert len(me.get(at(game, "chat"))["results"]) == len(me.events(game, "bid")) == 1


def test_a_form_that_an_update_has_replaced_still_says_that_it_failed(slow_phone, line, server):
    players = server.guests("Ana", "Beto", "Cleo")
    first, _, me = in_turn(game := start_game(*players), players)
    screen = slow_phone(me, table(game))
    with line.losing("POST"):
        with line.holding("POST"):
            screen.button("Bold").tap()
            first.move(game, "2x2")
            expect(screen.find(".standing h2")).to_contain_text("two twos")
        expect(screen.find(".toast")).to_have_text(UNSENT)
    screen.button("Bold").tap()
    expect(screen.find(".plan.is-set")).to_be_visible()
    expect(screen.find(".toast")).to_have_count(0)


def test_no_connection_is_said_only_when_there_is_none(slow_phone, line, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    screen = slow_phone(players[0], table(game))
    with line.failing():
        line.cut()
        expect(screen.find("#offline")).to_contain_text("The server is having trouble")
    expect(screen.find("#offline")).to_have_count(0)

    # The browser keeps the page for Back, and cuts short the request that it had under way.
    with line.stalling():
        screen.page.evaluate("dispatchEvent(new Event('online'))")
        screen.find("body.htmx-request").wait_for()
        screen.page.evaluate("dispatchEvent(new PageTransitionEvent('pagehide'))")
        with screen.page.expect_event("requestfailed", lambda sent: sent.resource_type == "xhr"):
            screen.page.evaluate("htmx.trigger(document.body, 'htmx:abort')")
        screen.page.evaluate(
            "dispatchEvent(new PageTransitionEvent('pageshow', {persisted: true}))"
        )
        assert screen.find("#offline").count() == 0
    expect(screen.find("#hand:not([inert])")).to_be_visible()


def test_without_javascript_a_page_that_arrives_is_seen(slow_phone, line, server):
    ana, _ = players = server.guests("Ana", "Beto")
    game = start_game(*players)
    screen = slow_phone(ana, table(game), java_script_enabled=False)
    lose_a_die(ana, game, players)
    [reveal] = ana.events(game, "reveal")
    with line.dropping():
        screen.page.evaluate("location.reload()")
        until(screen, lambda: "chrome-error" in screen.page.url)
    assert seen_by(server, ana) < reveal["seq"]
    screen.open_table(game)
    expect(screen.find(".verdict:visible")).to_contain_text("Ana bid too high")
    eventually(lambda: seen_by(server, ana) > reveal["seq"])
