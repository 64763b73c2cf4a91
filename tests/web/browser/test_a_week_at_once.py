"""A table that is dealt all at once, on phones."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.at_once import cups_of, deal_at_once, move_in, play_cups, round_of
from tests.support.waiting import eventually


def shown_round(screen):
    return int(screen.find("#hand [name=round]").first.input_value())


def dice_shown(screen):
    return [
        int(each.get_attribute("class").split()[1][1])
        for each in screen.find(".my-dice .die").all()
    ]


def play_what_waits(screen, player, game):
    """Two taps a cup: it raises until three bids stand, and then doubts."""
    played = 0
    screen.open_table(game).catch_up()
    while screen.find("#hand .picker").count():
        cup = round_of(player, game, shown_round(screen))
        assert dice_shown(screen) == cup["you"]["dice"]
        screen.call("dudo") if len(cup["bids"]) >= 3 else screen.bid()
        expect(screen.find(f"#hand .picker [name=round][value='{cup['number']}']")).to_have_count(0)
        played += 1
    return played


@pytest.mark.thorough
def test_a_week_from_the_invite_to_the_podium(phone, server):
    ana, beto, cleo = players = server.guests("Ana", "Beto", "Cleo")
    screens = [phone(each, reduced_motion="reduce") for each in players]
    host = screens[0]
    host.page.goto("/new/")
    expect(host.page.get_by_label("This week")).to_be_checked()
    host.page.get_by_text("More:").tap()
    host.page.get_by_label("Rounds to play").select_option("6")
    host.button("Create table").tap()
    for guest in screens[1:]:
        guest.page.goto(host.find("#invite").input_value())
        guest.button("Take a seat").tap()
    expect(host.find(".chairs")).to_contain_text("Cleo")
    host.button("Start the game").tap()
    for screen in screens:
        expect(screen.find("#strip")).to_contain_text("2 cups wait for you")
        screen.page.goto("/")
    game = ana.get("/games/")["results"][0]

    # Cleo comes only on the first day, so her clocks run out and the stand-in takes over.
    for day in range(7):
        for screen, player in list(zip(screens, players, strict=True))[: 2 if day else 3]:
            play_what_waits(screen, player, game)
            screen.page.goto("/")
        if ana.see(game)["status"] == "finished":
            break
        server.let_a_day_pass(game)
        eventually(
            lambda: (
                not any(
                    each["deadline"] < ana.events(game)[-1]["at"] for each in cups_of(cleo, game)
                )
            )
        )
    eventually(lambda: ana.see(game)["status"] == "finished")

    assert len(beto.events(game, "reveal")) == 6
    for screen in screens:
        screen.open_table(game).catch_up()
        expect(screen.find(".podium li .sticks")).to_have_count(3)
    taken = sorted(seat["matchsticks"] for seat in ana.see(game)["seats"])
    assert sorted(map(int, host.find(".podium .sticks").all_text_contents())) == taken


def test_an_update_between_two_taps_never_moves_a_bid_to_another_cup(phone, server):
    ana, beto = server.guests("Ana", "Beto")
    game = deal_at_once(ana, beto, rounds=4)
    screen = phone(ana, reduced_motion="reduce").open_table(game)
    first, second = cups_of(ana, game)
    screen.find("#bid [name=move][value='3x4']").tap()

    beto.do(game, "moves", **move_in(cups_of(beto, game)[0]))
    expect(screen.find("#strip")).to_contain_text("3 cups wait for you")
    assert shown_round(screen) == first["number"]
    expect(screen.find("#confirm")).to_have_text("Bid three fours")

    # Her other phone plays that cup, and the next one arrives with nothing chosen.
    ana.do(game, "moves", **move_in(first, "2x2"))
    expect(screen.find("#bid [name=round]")).to_have_value(str(second["number"]))
    expect(screen.find("#confirm")).to_be_disabled()
    assert dice_shown(screen) == second["you"]["dice"]


def live_table_with_no_cup_for_ana(server):
    """Beto has a bid to doubt in one round, and is to open another."""
    ana, beto = server.guests("Ana", "Beto")
    game = deal_at_once(ana, beto, rounds=4, clock={"turn_seconds": 600})
    play_cups(ana, game)
    cups = sorted(cups_of(beto, game), key=lambda cup: not cup["bids"])
    return ana, beto, game, cups[0], cups[-1]


@pytest.mark.parametrize("is_watching", [True, False], ids=["as it happens", "on coming back"])
def test_a_cup_that_arrives_during_a_reveal_is_told_and_waits_behind_it(phone, server, is_watching):
    ana, beto, game, to_doubt, to_open = live_table_with_no_cup_for_ana(server)
    screen = phone(ana, reduced_motion="reduce")
    if is_watching:
        screen.open_table(game)
    beto.do(game, "moves", **move_in(to_doubt))
    if not is_watching:
        screen.open_table(game)
    expect(screen.find(".fresh .cups")).to_be_visible()
    beto.do(game, "moves", **move_in(to_open))
    onward = screen.find("#skip:visible, #missed[open] summary .button")
    expect(onward).to_have_text(re.compile("Continue: it is your turn · .* left"))
    expect(screen.find(".fresh .cups")).to_be_visible()
    onward.tap()
    expect(screen.find("#bid [name=round]")).to_have_value(str(to_open["number"]))
    expect(screen.find("#story .reveal")).to_have_count(0)
    screen.bid()
    expect(screen.find(".score-card")).to_be_visible()
    expect(screen.find("#missed[open]")).to_have_count(0)
    expect(screen.open_table(game).find("#missed")).to_have_count(0)


def test_a_game_that_ends_behind_a_reveal_no_longer_calls_me_to_my_turn(phone, server):
    ana, beto, game, to_doubt, to_open = live_table_with_no_cup_for_ana(server)
    screen = phone(ana, reduced_motion="reduce").open_table(game)
    beto.do(game, "moves", **move_in(to_doubt))
    expect(screen.find(".fresh .cups")).to_be_visible()
    beto.do(game, "moves", **move_in(to_open))
    expect(screen.find("#skip")).to_contain_text("your turn")
    beto.do(game, "resign")
    expect(screen.find("#skip")).to_have_text("Continue")
    expect(screen.catch_up().find(".podium")).to_be_visible()
