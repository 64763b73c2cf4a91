"""Twenty seconds with one thumb."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import at, in_turn, seat_everyone, start_game
from tests.support.scenes import bid_round_to
from tests.support.waiting import eventually

FACES = ("ace", "two", "three", "four", "five", "six")
ALTER_A_DIE = """const die = document.querySelector("#cups .die");
die.className = die.className.replace(/\\d/, (face) => face % 6 + 1);"""


@pytest.fixture
def table(server):
    """A game, the player who opens, and the other."""
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    return game, *in_turn(game, players)


def without_polling(phone):
    """Freezes the page's timers, so that only the stream can bring news."""
    phone.page.add_init_script("window.setInterval = () => 0")
    return phone


def test_the_stream_updates_my_games_the_room_and_the_table(phone, server):
    ana, beto = players = server.guests("Ana", "Beto")
    screen = without_polling(phone(beto))
    screen.page.reload()
    game = seat_everyone(ana, beto, name="Sunday")
    screen.link("Sunday").tap()
    ana.say(game, "ready?")
    expect(screen.find(".said")).to_contain_text("ready?")
    ana.do(game, "start")
    expect(screen.find(".my-dice .die")).to_have_count(5)
    bid_round_to(ana, game, players)
    ana.move(game, "4x6")
    expect(screen.find(".standing h2")).to_have_text("Ana: four sixes")
    expect(screen.page).to_have_title("(1) Your turn · Sunday · Dudo")


def test_polling_takes_over_when_there_is_no_stream(phone, table):
    game, opener, other = table
    screen = phone(other)
    screen.page.route("**/stream/", lambda route: route.abort())
    screen.open_table(game)
    opener.move(game, "4x6")
    expect(screen.find(".standing h2")).to_contain_text("four sixes")


def test_an_update_wipes_neither_my_choice_nor_my_text(phone, table):
    game, opener, other = table
    screen = phone(opener).open_table(game)
    screen.find("[value='3x4']").tap()
    screen.find("a.more").tap()
    expect(screen.find("[value='10x6']")).to_be_attached()
    screen.find("#talk > summary").tap()
    screen.find("[name=text]").fill("half a thou")
    other.say(game, "hurry")
    expect(screen.find(".said")).to_contain_text("hurry")
    expect(screen.find("[name=text]")).to_be_focused()
    screen.find("#talk > summary").tap()
    screen.button("Bid three fours").tap()
    expect(screen.find(".off-turn")).to_be_visible()
    expect(screen.find("[name=text]")).to_have_value("half a thou")


def test_a_confirmation_closes_when_its_bid_no_longer_stands(phone, server):
    players = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*players)
    first, second, third = in_turn(game, players)
    first.move(game, "2x2")
    screen = phone(second).open_table(game)
    screen.find(".dudo summary").tap()
    third.do(game, "resign")
    first.move(game, "9x6")
    screen.button("Continue").tap()
    expect(screen.find(".standing h2")).to_contain_text("nine sixes")
    expect(screen.find(".calls [open]")).to_have_count(0)


def test_talk_is_sent_once_cleared_and_can_be_repeated_and_notes_save_themselves(phone, table):
    game, opener, _ = table
    screen = phone(opener).open_table(game)
    screen.find("#talk > summary").tap()
    for count in (1, 2):
        screen.button("Ouch").tap()
        expect(screen.find(".said")).to_have_count(count)
    screen.find("[name=text]").fill("<i>hola</i>")
    screen.page.keyboard.press("Enter")
    expect(screen.find(".said span").last).to_have_text("<i>hola</i>")
    expect(screen.find("[name=text]")).to_have_value("")
    screen.find("#notes summary").tap()
    screen.find("[name=notes]").fill("bluffs on sixes")
    expect(screen.find("#saved")).to_have_text("Saved")
    assert opener.get(at(game, "notes")) == {"notes": "bluffs on sixes"}


def test_a_move_on_a_dead_connection_says_so_and_is_safe_to_retry(phone, table):
    def lose_the_answer(route):
        opener.move(game, "3x4")
        screen.page.route(f"**/t/{game['id']}/", lambda update: update.abort())
        route.abort()

    game, opener, _ = table
    screen = without_polling(phone(opener))
    screen.page.route("**/stream/", lambda route: route.abort())
    screen.page.route("**/move/", lose_the_answer, times=1)
    screen.open_table(game).bid("3x4")
    expect(screen.find(".toast")).to_contain_text("It is safe to try again")
    screen.button("Bid three fours").tap()
    expect(screen.find(".off-turn")).to_be_visible()
    expect(screen.find(".toast")).to_have_count(0)
    assert len(opener.events(game, "bid")) == 1


def test_a_tab_that_wakes_cannot_be_used_until_it_has_refreshed(phone, table):
    def set_hidden(hidden):
        screen.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    game, opener, other = table
    screen = phone(opener).open_table(game)
    set_hidden(True)
    opener.move(game, "2x2")
    other.move(game, "5x5")
    screen.context.set_offline(True)
    set_hidden(False)
    expect(screen.find("#offline")).to_be_visible()
    expect(screen.find("#hand")).to_have_attribute("inert", "")
    screen.context.set_offline(False)
    expect(screen.find(".standing h2")).to_contain_text("five fives")
    expect(screen.find("#hand[inert], #offline")).to_have_count(0)


def test_the_back_button_brings_the_table_as_it_is_now(phone, table):
    game, opener, other = table
    screen = without_polling(phone(opener)).open_table(game)
    screen.find("[value='3x4']").tap()
    screen.link("My games").tap()
    screen.page.wait_for_url("/")
    opener.move(game, "2x2")
    other.move(game, "2x6")
    screen.page.go_back()
    expect(screen.find(".standing h2")).to_contain_text("two sixes")
    expect(screen.find("#hand:not([inert]) #confirm")).to_be_disabled()


def test_the_second_tap_of_a_double_tap_lands_on_nothing(phone, server):
    ana, beto = players = server.guests("Ana", "Beto")
    games = [start_game(ana, beto) for _ in range(2)]
    for game in games:
        bid_round_to(beto, game, players)
        beto.move(game, "3x6")
    screen = phone(ana).open_table(games[0])
    # Holds the page's animations still, as if the second tap always came at once.
    devtools = screen.context.new_cdp_session(screen.page)
    screen.find("[value='4x6']").tap()
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    screen.find("#confirm").tap()
    screen.tap_where("#next")
    assert screen.page.url.endswith(f"/t/{games[0]['id']}/")
    screen.page.goto(screen.find("#next").get_attribute("href"))
    assert screen.page.url.endswith(f"/t/{games[1]['id']}/")
    devtools.send("Animation.setPlaybackRate", {"playbackRate": 0})
    screen.page.evaluate("document.getAnimations().forEach(each => each.currentTime = 100)")
    screen.tap_where(".dudo summary")
    expect(screen.find(".calls [open]")).to_have_count(0)
    screen.page.evaluate("document.getAnimations().forEach(each => each.finish())")
    screen.tap_where(".dudo summary")
    expect(screen.find(".calls [open]")).to_have_count(1)


def test_nothing_spoils_the_reveal_before_its_verdict(phone, table):
    def at_time(milliseconds):
        screen.page.evaluate(
            """at => document.getAnimations().forEach(each => {
                each.pause();
                each.currentTime = at;
                if (each.effect.getComputedTiming().endTime <= at) each.finish();
            })""",
            milliseconds,
        )

    game, opener, other = table
    opener.move(game, "10x1")
    phone(other).open_table(game).page.close()
    other.move(game, "dudo")
    screen = phone(other)
    screen.page.add_init_script("window.setTimeout = () => 0")
    screen.page.add_init_script(
        """addEventListener("DOMContentLoaded", () => document.getAnimations().forEach(a => a.pause()))"""
    )
    screen.open_table(game)
    spoilers = (".verdict", "#hand", "#seats .left >> nth=0", ".fresh + li", ".title p")
    at_time(1000)
    assert [each for each in spoilers if screen.find(each).is_visible()] == []
    screen.button("Skip").tap()
    expect(screen.find(".verdict")).to_be_visible()
    expect(screen.find("#hand")).to_be_hidden()
    spoilers = spoilers[1:]
    screen.button("Continue").tap()
    assert all(screen.find(each).is_visible() for each in spoilers if each != ".fresh + li")


def test_with_reduced_motion_the_reveal_is_simply_there(phone, table):
    game, opener, other = table
    opener.move(game, "10x1")
    other.move(game, "dudo")
    screen = phone(opener, reduced_motion="reduce").open_table(game)
    moving = screen.page.evaluate("document.getAnimations().map(each => each.animationName)")
    assert set(moving) <= {"settle"}
    expect(screen.find(".verdict")).to_be_in_viewport()


def test_one_tap_covers_my_dice_and_they_stay_covered(phone, table):
    game, opener, other = table
    screen = phone(other).open_table(game)
    screen.page.get_by_label("Cover my dice").tap()
    opener.move(game, "2x2")
    expect(screen.find("#bid")).to_be_visible()
    expect(screen.find(".my-dice .die").first).to_have_css("background-image", "none")
    expect(screen.find(".holding .shown")).to_be_hidden()


def test_a_round_is_played_by_keyboard_and_told_to_a_screen_reader(phone, table):
    def tab_to(selector):
        for _ in range(20):
            keyboard.press("Tab")
            if screen.page.evaluate("s => document.activeElement.matches(s)", selector):
                return
        raise AssertionError(f"Tab never reaches {selector}")

    game, opener, other = table
    screen = phone(opener, has_touch=False, is_mobile=False).open_table(game)
    keyboard = screen.page.keyboard
    dice = screen.page.get_by_role("group", name="Your dice").get_by_role("img")
    names = [each.get_attribute("aria-label") for each in dice.all()]
    assert names == [FACES[die - 1] for die in opener.see(game)["you"]["dice"]]
    tab_to("[type=radio]")
    keyboard.press("ArrowDown")
    tab_to("#confirm")
    keyboard.press("Enter")
    expect(screen.find("#hand:has(.off-turn)")).to_be_focused()
    other.move(game, "9x6")
    expect(screen.page.get_by_role("log")).to_contain_text(f"{other.name}: nine sixes")
    expect(screen.find("#announcer")).to_have_text("Your turn")
    expect(screen.find("#hand:has(#bid:not([hidden]))")).to_be_focused()
    expect(screen.find("#bid")).to_be_visible()
    tab_to(".dudo summary")
    keyboard.press("Enter")
    tab_to("button[value=dudo]")
    keyboard.press("Enter")
    expect(screen.page.get_by_role("log")).to_contain_text("loses a die")


def test_a_game_is_played_and_replayed_without_javascript(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players, rules={"dice": 1})
    plain = {"java_script_enabled": False, "reduced_motion": "reduce"}
    opener, caller = (phone(each, **plain) for each in in_turn(game, players))
    opener.open_table(game).bid()
    expect(opener.link("Refresh")).to_be_visible()
    caller.open_table(game).call("dudo")
    caller.link("Continue").tap()
    expect(caller.find(".result h2")).to_have_text(re.compile("win"))
    caller.button("Rematch").tap()
    assert eventually(lambda: players[0].see(game)["rematch"])
    opener.link("Refresh").tap()
    opener.link("Continue").tap()
    opener.button("Join the rematch").tap()
    expect(opener.find(".my-dice .die")).to_have_count(1)


def test_the_odds_calculator_answers_as_i_type(phone):
    screen = phone()
    screen.page.goto("/odds/")
    screen.page.get_by_label("How many").fill("3")
    expect(screen.find(".figures dd").first).to_have_text("100%")


def test_a_plan_is_one_tap_and_its_ladder_follows_my_finger(phone, table):
    game, _, other = table
    screen = phone(other).open_table(game)
    screen.button("Bold").tap()
    screen.find(".plan.is-set").get_by_role("link", name="Change").tap()
    screen.page.get_by_text("Every bid").tap()
    sixes = screen.find(".rungs:has(#doubt-6) p")
    screen.find("#doubt-6").scroll_into_view_if_needed()
    box = screen.find("#doubt-6").bounding_box()
    screen.page.touchscreen.tap(box["x"] + 6, box["y"] + 22)
    expect(sixes).to_have_attribute("aria-label", "Sixes: doubt on 1 to 10.")
    expect(screen.find("#words")).to_contain_text("one six, you will call Dudo")
    screen.find("#doubt-6").press("ArrowRight")
    expect(sixes).to_have_attribute("aria-label", "Sixes: raise on 1, doubt on 2 to 10.")
    expect(screen.find("#doubt-6")).to_be_focused()
    screen.button("Use this plan").tap()
    expect(screen.find(".plan.is-set")).to_be_visible()
    assert other.see(game)["you"]["plan"]["doubt_above"]["6"] == 1


def test_the_browser_checks_the_dice_and_catches_an_altered_one(phone, server):
    def alter_a_die_first(route):
        script = server.get("/static/games/js/check.js").text
        route.fulfill(content_type="text/javascript", body=ALTER_A_DIE + script)

    players = server.guests(*"ABCDEF")
    game = start_game(*players)
    for leaver in players[4:]:
        leaver.do(game, "resign")
    screen = phone(players[0], reduced_motion="reduce").open_table(game).catch_up()
    screen.open_table(game).find("#all-bids").tap()
    screen.find(".earlier summary").tap()
    screen.link("Check these dice").last.tap()
    expect(screen.find("#match")).to_be_visible()
    screen.page.route("**/check.js*", alter_a_die_first)
    screen.page.reload()
    expect(screen.find("#mismatch")).to_be_visible()
    expect(screen.find("#match")).to_be_hidden()


def test_a_refresh_in_the_background_dims_no_button(phone, server):
    players = server.guests("Ana", "Beto")
    game, screen = start_game(*players), phone(players[0])
    # Never answered, so the first refresh stays under way.
    screen.page.route(lambda url: game["id"] in url, _leave_updates_waiting)
    screen.open_table(game).find("body.htmx-request").wait_for()
    opacities = "(all) => all.map((each) => getComputedStyle(each).opacity)"
    assert set(screen.find("button").evaluate_all(opacities)) == {"1"}


def _leave_updates_waiting(route):
    if "hx-request" not in route.request.headers:
        route.fallback()
