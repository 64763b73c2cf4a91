"""Two people who have never met, each in their own browser."""

from playwright.sync_api import expect

from tests.support.api import Api, over_http
from tests.support.waiting import eventually


def arrive(screen, name, choice):
    screen.page.goto("/")
    screen.find("[name=player_name]").fill(name)
    screen.page.get_by_role("button", name=choice, exact=True).tap()
    return screen


def take_a_turn(screen):
    if screen.catch_up().find(".calls .dudo").count():
        screen.call("dudo")
    elif screen.find("#bid").count():
        screen.bid()


def test_they_meet_in_one_tap_finish_and_play_again_by_a_challenge(phone):
    ana = arrive(phone(reduced_motion="reduce"), "Ana", "Now")
    expect(ana.find("h1")).to_have_text("Waiting for somebody to play")
    beto = arrive(phone(reduced_motion="reduce"), "Beto", "Now")
    for each in (ana, beto):
        expect(each.find("#seats li")).to_have_count(2)

    def is_over():
        for each in (ana, beto):
            stamp = each.find("#live").get_attribute("data-stamp")
            if each.catch_up().find("#bid, .calls .dudo").count():
                take_a_turn(each)
                expect(each.find("#live")).not_to_have_attribute("data-stamp", stamp)
        return ana.find(".podium").count()

    eventually(is_over, seconds=120)
    beto.catch_up().page.goto("/")
    ana.catch_up().link("Challenge Beto").tap()
    ana.button("Send the challenge").tap()
    expect(ana.find("h1")).to_have_text("You have challenged Beto")
    beto.link("A challenge is waiting for you").tap()
    beto.button("Accept").tap()
    for each in (ana, beto):
        expect(each.find("#bid")).to_be_visible()


def test_leaving_the_page_ends_a_live_wait(phone, server):
    ana = arrive(phone(), "Ana", "Now")
    expect(ana.find("#around")).to_be_visible()
    with ana.context.expect_event("response", lambda each: "stopped-looking" in each.url):
        ana.page.evaluate(
            """Object.defineProperty(document, "hidden", {value: true});
            document.dispatchEvent(new Event("visibilitychange"))"""
        )
    beto = Api.guest("Beto", over_http(server.origin))
    game = beto.seek("evening")
    assert game["status"] == "waiting"
    beto.do(game, "cancel")


def test_without_javascript(phone):
    ana = arrive(phone(java_script_enabled=False), "Ana", "This week")
    expect(ana.button("Play the bots meanwhile")).to_be_visible()
    expect(
        arrive(phone(java_script_enabled=False), "Beto", "This week").find("#bid")
    ).to_be_visible()
