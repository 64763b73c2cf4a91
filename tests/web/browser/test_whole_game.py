from playwright.sync_api import expect


def test_two_friends_play_from_the_invite_link_to_the_winner(phone):
    ana, beto = phone(), phone(reduced_motion="reduce")
    ana.page.goto("/")
    assert ana.page.evaluate("window.isSecureContext") is False
    ana.link("Start a table").tap()
    ana.page.get_by_label("Your name").fill("Ana")
    ana.button("Create table").tap()
    ana.button("Share the link").tap()
    expect(ana.find(".toast")).to_contain_text("Link copied")
    invite = ana.find("#invite").input_value()

    beto.page.goto(invite)
    beto.page.get_by_label("Your name").fill("Beto")
    beto.button("Take a seat").tap()
    expect(ana.find(".chairs")).to_contain_text("Beto")
    ana.button("Start the game").tap()
    for player in (ana, beto):
        expect(player.find(".my-dice .die")).to_have_count(5)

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

    endings = [player.find(".result h2").text_content() for player in (ana, beto)]
    assert endings in (["You win!", "Ana wins"], ["Beto wins", "You win!"])
    assert 5 <= rounds <= 9
    expect(ana.find(".verdict").last).to_contain_text("loses a die")
