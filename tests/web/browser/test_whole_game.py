from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually


def test_two_friends_play_from_the_invite_link_to_the_winner(phone):
    ana, beto = phone(), phone(reduced_motion="reduce")
    ana.page.goto("/")
    assert ana.page.evaluate("window.isSecureContext") is False
    ana.link("Start a table").tap()
    ana.page.get_by_label("Your name").fill("Ana")
    ana.page.get_by_label("Now, together").check()
    ana.button("Create table").tap()
    ana.button("Copy the link").tap()
    expect(ana.find(".toast")).to_contain_text("Link copied")
    invite = ana.find("#invite").input_value()

    beto.page.goto(invite)
    beto.page.get_by_label("Your name").fill("Beto")
    beto.button("Take a seat").tap()
    expect(ana.find(".chairs")).to_contain_text("Beto")
    ana.button("Start the game").tap()
    for player in (ana, beto):
        expect(player.find(".my-dice .die")).to_have_count(3)

    beto.page.close()
    beto.new_tab()
    beto.page.goto(invite)

    rounds = 0
    while not ana.find(".result").count():
        opener, caller = (ana, beto) if ana.find("#bid").count() else (beto, ana)
        opener.bid()
        caller.call("dudo")
        rounds += 1
        for player in (ana, beto):
            expect(player.find(".reveal").last).to_contain_text(f"Round {rounds}")
            player.catch_up()

    endings = [player.find(".result h2").text_content() for player in (ana, beto)]
    assert endings in (["You win!", "Ana wins"], ["Beto wins", "You win!"])
    assert 3 <= rounds <= 5
    expect(ana.find(".verdict").last).to_contain_text("loses a die")


@pytest.mark.thorough
def test_a_week_with_the_bell_ringing_on_one_who_only_plans_and_one_who_never_comes(phone, server):
    host, planner, absentee = players = server.guests("Ana", "Beto", "Cleo")
    ana, beto = (phone(each, reduced_motion="reduce") for each in (host, planner))
    ana.page.goto("/new/")
    ana.page.get_by_label("3", exact=True).check()
    ana.page.get_by_text("More:").tap()
    ana.page.get_by_label("One week").check()
    expect(ana.find("#game-quick")).to_be_checked()
    expect(ana.find("#pace-one_week + span .estimate:visible")).to_have_text("About 4 days")
    ana.page.get_by_label("Start by itself").check()
    ana.button("Create table").tap()
    beto.page.goto(ana.find("#invite").input_value())
    expect(beto.find(".length")).to_contain_text("one look a day")
    beto.button("Take a seat").tap()
    expect(ana.find(".chairs")).to_contain_text("Beto")
    game = host.see(host.get("/games/")["results"][0])
    assert absentee.join(game)["status"] == "playing"
    # Each waiting room loads the table by itself, which would abort a visit made meanwhile.
    for screen in (ana, beto):
        expect(screen.find(".my-dice")).to_be_visible()

    def once_it_waits_for_a_person():
        seen = host.see(game)
        if seen["status"] != "playing":
            return seen
        if seen["seats"][0]["away"] and seen["you"]["dice"]:
            # Ana only ever opens, so two bells in a row can give her seat to the stand-in.
            host.do(game, "back")
            return None
        return None if seen["seats"][seen["round"]["turn"]]["away"] else seen

    while (seen := eventually(once_it_waits_for_a_person))["status"] == "playing":
        number = seen["round"]["number"]
        if seen["round"]["turn"] == 0 and not seen["round"]["bids"]:
            ana.open_table(game).catch_up().bid()
            eventually(lambda seen=seen: host.see(game)["version"] > seen["version"])
            # With Beto out, the stand-in hands the turn straight back.
            if seen["seats"][1]["dice_count"]:
                expect(ana.find(".off-turn")).to_be_visible()
            continue
        if planner.see(game)["you"]["dice"]:
            # Through the plan's own page, which is there on his turn too.
            beto.open_table(game, "plan/").button("Normal").tap()
            beto.page.wait_for_url(f"/t/{game['id']}/")
        server.hasten_the_bell(seen)
        eventually(lambda number=number: len(host.events(game, "reveal")) >= number)

    # A plan never opens, so only moves that follow a bid count.
    events = [each for each in host.events(game) if each["type"] in ("bid", "reveal")]
    answers = [
        (each.get("caller", each.get("seat")), each["stand_in"])
        for before, each in pairwise(events)
        if before["type"] == "bid"
    ]
    assert (1, True) not in answers
    assert (2, False) not in answers
    assert "away" not in planner.notices()
    for screen in (ana, beto, phone(players[2])):
        screen.open_table(game).catch_up()
        expect(screen.find(".podium li")).to_have_count(3)
    with ana.page.expect_download() as saved:
        ana.link("Share the result").tap()
    assert saved.value.path().read_bytes().startswith(b"\x89PNG")
