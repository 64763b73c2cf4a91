"""An evening in one room: ten phones, a television, sound and a screen that stays awake."""

import re

import pytest
from playwright.sync_api import expect

from tests.support.api import in_turn, start_game
from tests.support.waiting import eventually

TELEVISION = {"size": (1920, 1080), "is_mobile": False, "has_touch": False}
SPIES = """
window.heard = {tones: 0, buzzes: 0, locks: 0};
const start = OscillatorNode.prototype.start;
OscillatorNode.prototype.start = function (...at) { heard.tones++; start.apply(this, at) };
navigator.vibrate = () => heard.buzzes++;
Object.defineProperty(navigator, "wakeLock", {
    value: {request: async () => (heard.locks++, {release: () => heard.locks--})},
});
"""


def dice_outside_reveals(screen, sent):
    """The dice that a screen reader would name. A bid's pictured face has no name."""
    return screen.page.evaluate(
        """sent => sent.flatMap((html) => [...new DOMParser().parseFromString(html, "text/html")
            .querySelectorAll(".die[aria-label]")]).filter((die) => !die.closest(".reveal")).length""",
        sent,
    )


@pytest.mark.thorough
def test_ten_phones_join_by_the_code_and_play_to_the_podium_on_the_television(phone, server):
    def hear(response):
        if "/tv/" in response.url and "stream" not in response.url and response.status == 200:
            sent.append(response.text())

    [ana] = server.guests("Ana")
    game = ana.create(max_players=10, rules={"dice": 1}, clock={"turn_seconds": 600})
    phones, sent = [phone(ana, reduced_motion="reduce").open_table(game)], []
    code = phones[0].find(".room-code").inner_text()
    # The television runs in the host's own browser, signed in.
    television = phone(ana, reduced_motion="reduce", **TELEVISION)
    television.page.on("requestfinished", lambda request: hear(request.response()))
    television.page.goto("/tv/")
    television.find("[name=code]").fill(code)
    television.find("[name=code]").press("Enter")
    for name in "BCDEFGHIJ":
        phones.append(guest := phone(reduced_motion="reduce"))
        guest.page.goto("/")
        guest.find("[name=code]").fill(code.lower())
        guest.find("[name=code]").press("Enter")
        guest.page.wait_for_url("/join/*")
        guest.find("[name=player_name]").fill(name)
        guest.find("[name=player_name]").press("Enter")
        expect(guest.find("#room")).to_be_visible()
    expect(television.find(".gathering li")).to_have_count(10)
    phones[0].button("Start the game").tap()
    expect(television.find("#seats li")).to_have_count(10)
    ana.say(game, "not for the television")

    while (seen := ana.see(game))["status"] == "playing":
        mover = phones[seen["round"]["turn"]]
        turn = mover.find(f".picker [name=version][value='{seen['version']}']")
        eventually(lambda mover=mover, turn=turn: mover.catch_up() and turn.count())
        mover.catch_up()
        if seen["round"]["bids"]:
            mover.call("dudo")
        else:
            mover.bid()
        eventually(lambda seen=seen: ana.see(game)["version"] > seen["version"])

    expect(television.find(".podium li:visible")).to_have_count(10, timeout=60_000)
    expect(phones[-1].catch_up().find(".podium")).to_be_visible()
    rounds = {int(n) for html in sent for n in re.findall(r'data-seq="(\d+)"', html)}
    assert rounds <= {each["seq"] for each in ana.events(game, "reveal")}
    assert rounds
    assert dice_outside_reveals(television, sent) == 0
    assert not any("not for the television" in html for html in sent)


def test_lifted_cups_wait_for_me_and_a_live_turn_still_reaches_me(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players, clock={"turn_seconds": 600})
    opener, me = in_turn(game, players)
    opener.move(game, "10x1")
    screen = phone(me, reduced_motion="reduce")
    screen.page.add_init_script(SPIES)
    screen.open_table(game).catch_up().call("dudo")
    expect(screen.find("#lifted")).to_contain_text("bid too high and loses a die")
    expect(screen.find("#skip")).to_have_text("Continue")
    before = screen.page.evaluate("heard")
    opener.move(game, "2x2")
    expect(screen.find("#skip")).to_have_text(re.compile("Continue: it is your turn · .* left"))
    expect(screen.find(".fresh .cups")).to_be_visible()
    eventually(lambda: screen.page.evaluate("heard.buzzes") > before["buzzes"])
    assert screen.page.evaluate("heard.tones") > before["tones"]
    assert before["locks"] == 1
    screen.find("#skip").tap()
    expect(screen.find("#bid")).to_be_visible()
    opener.do(game, "resign")
    eventually(lambda: screen.page.evaluate("heard.locks") == 0)


def test_the_mute_is_remembered_and_a_slow_table_lets_the_screen_sleep(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    opener, me = in_turn(game, players)
    screen = phone(me)
    screen.page.add_init_script(SPIES)
    screen.open_table(game).button("Sound and vibration").tap()
    screen.page.reload()
    expect(screen.button("Sound and vibration")).to_have_attribute("aria-pressed", "false")
    screen.find("#cover").tap()
    opener.move(game, "2x2")
    expect(screen.find("#bid")).to_be_visible()
    assert screen.page.evaluate("heard") == {"tones": 0, "buzzes": 0, "locks": 0}


def test_every_bid_is_one_tap_deeper(phone, server):
    players = server.guests("Ana", "Beto")
    game = start_game(*players)
    opener, me = in_turn(game, players)
    opener.move(game, "2x2")
    screen = phone(me, size=(360, 640)).open_table(game).catch_up()
    assert screen.find("#story .bid").bounding_box()["width"] < 5
    screen.page.get_by_label("All bids").tap()
    assert screen.find("#story .bid").bounding_box()["width"] > 100
    expect(screen.find("#confirm")).to_be_in_viewport(ratio=1)
