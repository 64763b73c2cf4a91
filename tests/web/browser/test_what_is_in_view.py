"""What a small phone and a television really show, without scrolling and without overlap."""

import pytest
from playwright.sync_api import expect

from tests.support.api import seat_everyone, start_game
from tests.support.at_once import deal_at_once, play_round

SMALL = {"size": (360, 640), "reduced_motion": "reduce"}


@pytest.mark.parametrize("locale", ["en", "es"])
def test_every_way_to_play_is_on_the_first_screen(phone, locale):
    screen = phone(locale=locale, **SMALL)
    screen.page.goto("/")
    for way in ("[name=code]", "[action='/practice/'] button", "[href='/new/']", "[value=evening]"):
        expect(screen.find(way).first).to_be_in_viewport(ratio=1)


def test_continue_leads_through_every_reveal_since_my_last_visit(phone, server):
    players = server.guests("Ana", "Beto")
    game = deal_at_once(*players, rounds=8)
    for number in range(1, 9):
        play_round(game, players, number)
    screen = phone(players[0], **SMALL).open_table(game)
    expect(screen.find("#bar")).to_be_in_viewport(ratio=1)
    button, reveals = screen.find("#missed summary .button"), screen.find("#missed .verdict").all()
    assert len(reveals) == 6
    for reveal in reveals:
        expect(reveal).to_be_in_viewport(ratio=1)
        if reveal is not reveals[-1]:
            expect(button).to_have_text("Next reveal")
            button.dispatch_event("click")
    if button.inner_text() == "Next reveal":
        button.dispatch_event("click")
    expect(screen.find("#missed .gap").last).to_be_in_viewport(ratio=1)
    expect(button).to_have_text("Continue")
    button.dispatch_event("click")
    expect(screen.find(".podium")).to_be_visible()


def test_a_void_round_says_who_resigned(phone, server):
    ana, beto, _ = three = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*three, clock={"turn_seconds": 600})
    screen = phone(ana, **SMALL).open_table(game).catch_up()
    beto.do(game, "resign")
    expect(screen.find(".lifting .fresh .cups")).to_be_visible()
    expect(screen.page.get_by_text("Beto resigns.")).to_be_in_viewport(ratio=1)


def test_the_television_has_room_for_nine_long_names_beside_the_code(phone, server):
    nine = server.guests(*(f"María Fernanda Ruiz {letter}" for letter in "ABCDEFGHI"))
    game = seat_everyone(*nine, max_players=10)
    screen = phone(size=(1920, 1080), is_mobile=False, has_touch=False)
    screen.page.goto(f"/tv/{game['invite']}")
    parts = screen.find(".gathering :is(h2, li, .qr, .room-code)").all()
    assert len(parts) == 12
    for part in parts:
        expect(part).to_be_in_viewport(ratio=1)
