import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.support.api import start_game
from tests.support.streams import listening


def assert_fits_and_is_accessible(phone, name):
    phone.page.wait_for_load_state()
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360, name
    assert Axe().run(phone.page, "#content").response["violations"] == [], name


@pytest.mark.thorough
def test_from_a_report_to_a_sanction_that_bites_all_on_phones(phone, server):
    ana, beto = server.guests("Ana", "Beto")
    game = start_game(ana, beto)
    anas, betos = (phone(player).open_table(game) for player in (ana, beto))
    betos.find("#talk > summary").tap()
    betos.find("[name=text]").fill("you play like a llama")
    betos.button("Send").tap()
    expect(anas.find(".said")).to_contain_text("llama")

    anas.link("Rules and more").tap()
    anas.page.get_by_text("Report or block someone").tap()
    anas.link("Beto").last.tap()
    anas.page.get_by_label("you play like a llama").tap()
    anas.page.get_by_label("Tell the moderators why").fill("Insults")
    anas.button("Send the report").tap()
    expect(anas.find(".toast")).to_contain_text("Thank you")

    password = server.manage("make_moderator", "mod").stdout.split()[-1]
    mod = phone()
    mod.page.goto("/admin/")
    mod.page.get_by_label("Username").fill("mod")
    mod.page.get_by_label("Password").fill(password)
    mod.button("Log in").tap()
    for link, then in (("Open reports", "#result_list"), (re.compile(r"^Report \d"), ".reported")):
        mod.link(link).last.tap()
        expect(mod.find(then)).to_be_visible()
        assert mod.page.evaluate("document.documentElement.scrollWidth") <= 360
    mod.page.get_by_label("Suspend").tap()
    mod.page.get_by_label("Reason").fill("No insults")
    mod.button("See what will change").tap()
    expect(mod.find("#changes")).to_contain_text("is hidden")
    assert_fits_and_is_accessible(mod, "preview")
    with listening(server, beto, "/me/stream/") as events:
        mod.button("Resolve").tap()
        # This ends only when the server hangs up.
        list(events)

    expect(anas.find(".said")).to_have_count(0)
    expect(betos.find(".sheet")).to_contain_text("A moderator has suspended you until")
    assert beto.cannot(game, "chat", text="again") == "403 forbidden"
    betos.page.goto("/notices/")
    expect(betos.find(".notice").filter(has_text="No insults")).to_be_visible()
    assert "report_upheld" in ana.notices()

    mod.page.goto("/admin/moderation/auditentry/")
    mod.find("#searchbar").fill("insults suspend")
    mod.button("Search").tap()
    expect(mod.find(".audit").last).to_contain_text("7 days. No insults")
    assert_fits_and_is_accessible(mod, "audit")
    assert mod.find("#changelist .results").evaluate("box => box.scrollWidth <= box.clientWidth")
    mod.link("The sanction").tap()
    mod.find("summary").filter(has_text="Undo").tap()
    mod.find("#undo_reason").fill("Llamas play well")
    mod.find("[action='../undo/'] [type=submit]").tap()
    expect(mod.find("#for-good")).to_contain_text("The stand-in's moves")
    assert_fits_and_is_accessible(mod, "undo")
    mod.button("Undo").tap()
    expect(anas.find(".said")).to_contain_text("llama")
