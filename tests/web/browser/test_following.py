"""Keeping up with bots, and seeing it all on a small screen."""

import pytest
from playwright.sync_api import expect

from tests.support.api import in_turn, start_game
from tests.support.scenes import bid_round_to, lose_a_die
from tests.support.waiting import eventually

NOTCH = 47
BOXES = "all => all.filter(e => e.checkVisibility()).map(e => e.getBoundingClientRect().toJSON())"


def test_bots_are_played_one_move_at_a_time_and_my_last_reveal_waits_for_me(phone, server):
    [ana] = server.guests("Ana")
    while True:
        game = ana.create(rules={"dice": 1}, preset="liars_dice")
        for _ in range(5):
            ana.do(game, "bots", level="normal")
        if ana.do(game, "start")["you"]["legal"]:
            break
    screen = phone(ana).open_table(game, "?more")
    screen.bid("6x6")
    eventually(lambda: ana.see(game)["status"] == "finished")
    # It is on the card of missed rounds if the bots ended the game before the page heard of it.
    onward = screen.page.get_by_text("Continue", exact=True)
    expect(onward).to_be_visible()
    verdict = screen.find(".verdict:visible").first
    expect(verdict).to_contain_text("Ana bid too high")
    expect(verdict).to_be_in_viewport()
    expect(screen.find("#hand")).to_be_hidden()
    onward.tap()
    eventually(lambda: screen.catch_up().find(".podium").is_visible())


def test_a_late_answer_does_not_load_the_page_afresh_over_my_reveal(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    me, other = in_turn(game, players)
    screen, held = phone(me).open_table(game), []
    screen.page.route("**/?late", lambda route: held.append(route))
    screen.page.evaluate("void (late = htmx.ajax('GET', '?late', { source: 'h1' }))")
    lose_a_die(me, game, players)
    expect(screen.button("Continue")).to_be_visible()
    other.do(game, "resign")
    too_far_behind = {"dudo-stamp": "room-0"}
    held[0].continue_(headers=held[0].request.headers | too_far_behind)
    screen.page.evaluate("late")
    screen.page.wait_for_timeout(1000)
    expect(screen.button("Continue")).to_be_visible()
    expect(screen.find(".verdict:visible")).to_contain_text("bid too high")
    screen.button("Continue").tap()
    eventually(lambda: screen.catch_up().find(".podium").is_visible())


def test_a_refusal_is_told_even_if_an_update_has_replaced_its_form(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    me = in_turn(game, players)[0]
    screen, held = phone(me).open_table(game), []
    screen.page.route("**/move/", lambda route: held.append(route))
    screen.bid("2x2")
    me.move(game, "3x5")
    expect(screen.find(".off-turn")).to_be_visible()
    held[0].continue_()
    expect(screen.find(".toast")).to_contain_text("The table had moved on")


def test_the_standing_bid_has_room_for_a_short_name(phone, server):
    players = server.guests("Cóndor", "Vicuña")
    game = start_game(*players)
    bidder, me = in_turn(game, players)
    bidder.move(game, "3x5")
    parts = phone(me).open_table(game).catch_up().find(".standing h2 > span")
    assert parts.evaluate_all("all => all.map(e => e.scrollWidth - e.clientWidth)") == [0, 0]


def test_moves_that_arrive_together_are_shown_in_turn_and_can_be_skipped(phone, server):
    players = server.guests(*"ABCD")
    game = start_game(*players)
    *others, last = in_turn(game, players)
    screen = phone(last)
    screen.page.route("**/stream/", lambda route: route.abort())
    screen.page.clock.install()
    screen.open_table(game)
    screen.page.clock.pause_at(screen.page.evaluate("Date.now()") / 1000 + 1)
    for quantity, player in enumerate(others, 2):
        player.move(game, f"{quantity}x3")
    screen.page.evaluate("dispatchEvent(new Event('online'))")
    shown = screen.find("#story .bid:visible")
    expect(shown).to_have_count(1)
    expect(screen.find("#bid")).to_be_hidden()
    screen.page.clock.run_for(900)
    expect(shown).to_have_count(2)
    screen.button("Skip").tap()
    expect(shown).to_have_count(3)
    expect(screen.find("#bid")).to_be_visible()


def test_a_short_phone_with_six_seats_has_room_for_the_cups_and_for_dudo(phone, server):
    players = server.guests(*"ABCDEF")
    game = start_game(*players)
    lose_a_die(players[3], game, players)
    bid_round_to(players[0], game, players)
    screen = phone(players[0], size=(375, 553)).open_table(game).catch_up()
    expect(screen.find(".dudo summary")).to_be_in_viewport(ratio=1)
    assert screen.find("#felt").bounding_box()["height"] >= 200


@pytest.mark.parametrize("size", [(844, 390), (375, 553)])
def test_no_legal_bid_is_out_of_reach_or_under_the_notch(phone, server, size):
    players = server.guests("Ana", "Beto")
    game = start_game(*players, rules={"dice": 1})
    screen = phone(in_turn(game, players)[0], size=size)
    inset = NOTCH if size[0] > size[1] else 0
    insets = {"insets": {"left": inset, "right": inset}}
    screen.context.new_cdp_session(screen.page).send("Emulation.setSafeAreaInsetsOverride", insets)
    screen.open_table(game)
    for box in screen.find("a, button, label, summary").evaluate_all(BOXES):
        assert inset <= box["left"] <= box["right"] <= size[0] - inset
    if screen.find("#bid label:visible").count() < 12:
        screen.find("a.more").tap()
    expect(screen.find("#bid label:visible")).to_have_count(12)


def test_the_settings_show_what_follows_from_a_choice_at_once(phone, server):
    screen = phone(*server.guests("Ana"))
    screen.page.goto("/new/")
    screen.find("details summary").tap()
    screen.page.get_by_label("Table name").fill("Sunday")
    screen.page.get_by_label("No hurry").check()
    expect(screen.find("[name=dice]")).to_have_value("5")
    screen.page.get_by_label("Strict").check()
    expect(screen.find("[name=pika]")).to_have_value("True")
    screen.button("Create table").tap()
    expect(screen.find("#room")).to_contain_text("Sunday")
    expect(screen.find(".rules")).to_contain_text("7 days for each turn")
