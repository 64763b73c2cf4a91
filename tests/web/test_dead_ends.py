"""Every page says what happened, and leads somewhere."""

import pytest

from tests.support.api import play_out, seat_everyone, start_game
from tests.support.pages import Visitor


def test_a_table_that_i_left_or_was_removed_from_says_so(ana, beto, betos):
    left, removed = seat_everyone(ana, beto), seat_everyone(ana, beto)
    betos.open_table(left)
    stamp = betos.values("#live", "data-stamp")[0]
    beto.do(left, "resign")
    assert betos.poll(stamp)["HX-Redirect"] == "/"
    assert "You gave up your seat" in betos.open_table(left).text()
    ana.do(removed, "seats/remove", version=removed["version"], seat=1)
    assert "You were removed from this table" in betos.open_table(removed).text()


def test_a_link_opened_signed_out_leads_by_signing_in_to_the_table(ana, game, stranger):
    assert stranger.open_table(game).text("h1") == "Sign in to see this table"
    assert stranger.text() == Visitor().open_table({"id": "nosuchtable"}).text()
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    stranger.follow("Get back to your seat").press("Sign in", code=code)
    assert stranger.text("#seats .me b") == "Ana"


def test_a_rematch_is_on_offer_only_while_it_can_be_joined(ana, beto, cleo, betos):
    def offer():
        return betos.open_table(ended).text(
            ".result > :is(form, a.button, .muted):not(#card, .tell)"
        )

    ended = play_out(start_game(ana, beto, cleo, rules={"dice": 1}), [ana, beto, cleo])
    ana.do(ana.do(ended, "rematch"), "cancel")
    assert offer() == "Rematch"
    rematch = ana.do(ended, "rematch")
    assert offer() == "Join the rematch"
    cleo.do(ended, "rematch")
    ana.do(rematch, "start")
    assert offer() == "There is a rematch, but you have no seat in it."


def test_the_next_table_comes_round_to_every_one(ana, beto, anas):
    games = [start_game(ana, beto) for _ in range(4)]
    anas.open_table(games[0])
    visited = {anas.follow("3 more tables").address for _ in games}
    assert visited == {f"/t/{game['id']}/" for game in games}


def test_on_holiday_the_bots_still_play_and_an_invite_warns(wait, ana, beto, anas):
    ana.ok("PUT", "/me/holiday/", {"days": 5})
    anas.open("/bots/").press("Play two bots at once").press("Make this bid", move="1x2")
    wait(seconds=1)
    [game] = ana.get("/games/")["results"]
    assert (game["paused"], game["your_turn"]) == (None, True)
    assert "You are on holiday" in anas.open(f"/join/{beto.create()['invite']}").text(".note")


def test_a_conflict_of_rules_takes_the_focus_in_an_open_section(anas):
    anas.open("/new/").press("Create table", pika="True", loss="gap")
    [faulty] = anas.page.select("[autofocus]")
    assert faulty.has_attr("aria-invalid")
    assert faulty.find_parent("details").has_attr("open")


def test_a_muted_player_who_changes_name_keeps_the_form(ana, anas, mod):
    mod.sanction(ana, "mute", days=1)
    anas.open("/account/").press("Save", name="Anita")
    assert "muted you" in anas.text(".field .error")
    assert anas.values("[name=name]") == ["Anita"]


@pytest.mark.parametrize(
    ("page", "button", "typed", "shown"),
    [
        ("/account/", "Get a recovery code", {}, "#code"),
        ("/account/", "Get a transfer code", {}, "#code"),
        ("/account/tokens/", "Make a token", {"name": "Bot"}, "#token"),
    ],
)
def test_a_reload_or_a_repeat_shows_the_same_secret(wait, anas, page, button, typed, shown):
    form = anas.open(page).fill(button, **typed)
    secret = anas.send(*form).text(shown)
    assert secret
    assert anas.open(anas.address).text(shown) == anas.send(*form).text(shown) == secret
    address = anas.address
    assert anas.send(*anas.open(page).fill(button[-4:], **typed)).status == 200
    wait(minutes=16)
    assert anas.open(address).text(shown) == ""


def test_a_transfer_code_sent_twice_signs_in_only_that_browser(ana, stranger):
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    form = stranger.open("/account/sign-in/").fill("Sign in", code=code)
    cookies = {name: morsel.value for name, morsel in stranger.client.cookies.items()}
    stranger.send(*form)
    # The second tap abandons the first answer, with its cookies.
    stranger.client.cookies.clear()
    stranger.client.cookies.load(cookies)
    assert stranger.send(*form).text("h1") == "My games"
    assert Visitor().open("/account/sign-in/").press("Sign in", code=code).status == 400
