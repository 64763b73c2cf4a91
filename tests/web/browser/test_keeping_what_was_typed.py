"""What a person wrote or held outlives Back, a reload, no signal and the start of the game."""

from playwright.sync_api import expect

from tests.support.api import at, seat_everyone, start_game
from tests.support.waiting import eventually


def write_notes(phone, text):
    for part in ("#talk", "#notes"):
        phone.find(part).evaluate("details => details.open = true")
    phone.find("[name=notes]").press_sequentially(text)


def test_notes_outlive_going_back_at_once_and_having_no_signal(phone, server):
    ana, beto = server.guests("Ana", "Beto")
    game = start_game(ana, beto)
    anas = phone(ana).open_table(game)
    write_notes(anas, "one")
    anas.page.go_back()
    eventually(lambda: ana.get(at(game, "notes"))["notes"] == "one")
    anas.open_table(game).context.set_offline(True)
    write_notes(anas, "two ")
    expect(anas.find("#saved")).to_contain_text("Not saved yet")
    anas.page.close()
    anas.context.set_offline(False)
    anas.new_tab()
    anas.open_table(game)
    eventually(lambda: "two" in ana.get(at(game, "notes"))["notes"])


def test_a_half_typed_message_outlives_the_start_and_covered_dice_a_reload(phone, server):
    ana, beto = server.guests("Ana", "Beto")
    room = seat_everyone(ana, beto)
    betos = phone(beto).open_table(room)
    betos.find("[name=text]").fill("Good lu")
    ana.do(room, "start")
    expect(betos.find("#talk [name=text]")).to_have_value("Good lu")
    betos.find("#talk > summary").tap()
    betos.find("#cover").check()
    betos.page.reload()
    expect(betos.find("#cover")).to_be_checked()


def test_back_from_a_saved_recovery_code_shows_it_again(phone, server):
    anas = phone(server.guests("Ana")[0])
    anas.page.goto("/account/")
    anas.button("Get a recovery code").tap()
    code = anas.find("#code").inner_text()
    anas.link("I have saved it").tap()
    anas.page.wait_for_url("/account/")
    anas.page.go_back()
    expect(anas.find("#code")).to_have_text(code)
