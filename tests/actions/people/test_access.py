"""Passwords, devices, tokens, merging, and who may sign up."""

import re
from io import StringIO

import pytest
from django.core.management import call_command

from games.plumbing import limits
from tests.support.api import Api, at, seat_everyone, start_game
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address
from tests.support.staff import Staff, row_of

PASSWORD = " cacho de cuero "


@pytest.fixture
def _ana_has_a_password(wait, ana, smtp):
    add_address(ana, "ana@example.org", smtp, deliver=send_what_is_due)
    Visitor.signed_in_as(ana).open("/account/password/").press("Save", password=PASSWORD)


def by_password(visitor, email="ana@example.org", password=PASSWORD):
    visitor.open("/account/sign-in/").follow("Use a password")
    return visitor.press("Sign in", email=email, password=password)


@pytest.mark.usefixtures("_ana_has_a_password")
def test_a_password_signs_in_on_the_web_and_in_the_api(ana):
    assert by_password(Visitor(), " Ana@Example.org. ").text(".toast") == "Welcome back, Ana."
    body = {"email": "ANA@example.org", "password": PASSWORD}
    assert Api().ok("POST", "/sign-in/password/", body)["player"]["id"] == ana.id
    wrong, unknown = by_password(Visitor(), password="no"), by_password(Visitor(), "x@example.org")
    assert wrong.text(".error") == unknown.text(".error") != ""


@pytest.mark.usefixtures("_ana_has_a_password")
def test_a_new_password_signs_out_every_browser_but_this(ana):
    here, elsewhere = by_password(Visitor()), by_password(Visitor())
    assert "too common" in here.open("/account/password/").press("Save", password="password").text()
    here.press("Save", password="otra cosa distinta")
    assert [each.open("/").text("h1") == "My games" for each in (here, elsewhere)] == [True, False]
    here.open("/account/password/").press("Remove")
    assert by_password(Visitor(), password="otra cosa distinta").status == 400


@pytest.mark.usefixtures("_ana_has_a_password")
def test_guessing_a_password_is_stopped_from_any_address(ana):
    for number in range(limits.GUESSES_AT_AN_ACCOUNT.most + 1):
        guesser = Visitor()
        guesser.client.defaults["REMOTE_ADDR"] = f"198.51.100.{number}"
        by_password(guesser, password="guess")
    assert guesser.text(".error").startswith("Too many tries")


def test_a_link_cannot_bait_a_player_into_someone_elses_account(ana, cleo, game):
    bait = f"/account/sign-in/?code={cleo.ok('POST', '/me/transfer-code/')['code']}"
    visitor = Visitor.signed_in_as(ana).open(bait)
    assert "Never use a code that somebody else sent you" in visitor.text(".note")
    assert visitor.press("Sign in").status == 400
    assert cleo.refused("GET", at(game)) == "404 not_found"


def test_a_named_token_plays_but_makes_no_other_way_in(ana, beto, game):
    program = Api(token=ana.ok("POST", "/me/tokens/", {"name": "My program"})["token"])
    assert program.move(game, "2x2")
    for route in ("transfer-code", "recovery-code", "email", "tokens", "merge"):
        assert program.refused("POST", f"/me/{route}/") == "403 forbidden"
    assert (
        program.refused("PUT", "/me/password/")
        == program.refused("DELETE", "/me/")
        == "403 forbidden"
    )
    assert beto.refused("POST", "/me/merge/", {"token": program.token}) == "400 invalid"


def test_a_password_needs_an_address(ana):
    assert ana.refused("PUT", "/me/password/", {"password": PASSWORD}) == "400 invalid"


def test_another_device_is_listed_and_signed_out(ana):
    phone = Visitor()
    phone.client.defaults["HTTP_USER_AGENT"] = "Mozilla/5.0 (Linux; Android 15) Chrome/1 Safari/2"
    phone.open("/account/sign-in/").press(
        "Sign in", code=ana.ok("POST", "/me/transfer-code/")["code"]
    )
    laptop = Visitor.signed_in_as(ana).open("/account/browsers/")
    assert "Chrome, Android" in laptop.text(".menu")
    laptop.press("Sign out")
    assert phone.open("/").text("h1") != "My games"
    assert len(ana.get("/me/browsers/")["results"]) == 1


def test_a_named_token_is_shown_once_reads_only_and_is_revoked(ana, beto, game):
    visitor = Visitor.signed_in_as(ana).open("/account/tokens/").press("Make a token", name="Watch")
    reader = Api(token=visitor.text("#token"))
    assert reader.token not in visitor.open("/account/tokens/").text()
    assert reader.see(game) == game
    assert (
        reader.cannot(game, "resign")
        == reader.refused("POST", "/me/transfer-code/")
        == "403 forbidden"
    )
    assert beto.refused("POST", "/me/merge/", {"token": reader.token}) == "400 invalid"
    beto.ok("DELETE", f"/me/tokens/{ana.get('/me/tokens/')['results'][-1]['id']}/")
    assert reader.see(game)
    visitor.press("Revoke")
    assert reader.refused("GET", "/me/") == "401 not_authenticated"


@pytest.mark.usefixtures("_ana_has_a_password")
def test_a_guest_who_signs_in_keeps_the_games_of_both(ana, beto, cleo):
    hers, his = start_game(ana, cleo), start_game(beto, cleo)
    shared, shared_room = start_game(ana, beto, cleo), seat_everyone(beto, ana)
    beto.ok("PUT", at(his, "notes"), {"notes": "mine"})
    visitor = by_password(Visitor.signed_in_as(beto))
    assert "2 open tables, where the guest would resign" in visitor.text(".note")
    said = visitor.press("Yes, move those games").text(".toast")
    assert "1 game from this browser is now in your account" in said
    assert "You sat twice at 2 tables" in said
    assert ana.see(hers)["you"] == hers["you"]
    assert ana.see(his)["you"] == his["you"]
    assert ana.get(at(his, "notes")) == {"notes": "mine"}
    assert [seat["dice_count"] for seat in ana.see(shared)["seats"]] == [5, 0, 5]
    assert (ana.see(shared_room)["host"], len(ana.see(shared_room)["seats"])) == (0, 1)
    assert beto.refused("GET", "/me/") == "401 not_authenticated"


@pytest.mark.usefixtures("_ana_has_a_password")
def test_signing_in_on_a_shared_browser_leaves_its_guest_as_they_were(ana, beto):
    game, code = start_game(ana, beto), beto.ok("POST", "/me/recovery-code/")["code"]
    before = beto.see(game)
    visitor = by_password(Visitor.signed_in_as(beto)).follow("No, keep us apart")
    assert visitor.open_table(game).text("#seats .me b") == "Ana"
    assert beto.see(game) == before
    assert Api().ok("POST", "/sign-in/code/", {"code": code})["player"]["id"] == beto.id
    visitor.open("/account/sign-out/").press("go back to Beto")
    assert visitor.open_table(game).text("#seats .me b") == "Beto"


def test_a_merged_guests_holiday_ends_and_the_accounts_covers_their_games(wait, ana, beto, cleo):
    game = start_game(beto, cleo)
    beto.ok("PUT", "/me/holiday/", {"days": 20})
    ana.ok("POST", "/me/merge/", {"token": beto.token})
    assert ana.see(game)["paused"] is None
    cleo.ok("PUT", "/me/holiday/", {"days": 5})
    other = start_game(eva := Api.guest("Eva"), ana)
    cleo.ok("POST", "/me/merge/", {"token": eva.token})
    assert ana.see(other)["paused"]["reason"] == "holiday"


def test_a_sanction_covers_the_seats_that_a_guest_brings(ana, beto, cleo):
    mod, eva, fede = Staff.moderator(), Api.guest("Eva"), Api.guest("Fede")
    game = start_game(cleo, eva, fede)
    for account, guest, verdict in ((ana, eva, "ban"), (beto, fede, "suspend")):
        assert mod.sanction(account, verdict, days=3) == ""
        account.ok("POST", "/me/merge/", {"token": guest.token})
    _, banned, suspended = cleo.see(game)["seats"]
    assert (banned["dice_count"], suspended["away"]) == (0, True)


@pytest.mark.usefixtures("_ana_has_a_password")
def test_being_signed_in_to_play_cannot_set_the_password_for_admin(ana):
    Staff.moderator("ana", ana)
    before = row_of(ana).password
    assert ana.refused("PUT", "/me/password/", {"password": "one of my own"}) == "400 invalid"
    assert ana.refused("DELETE", "/me/password/") == "400 invalid"
    visitor = Visitor.signed_in_as(ana).open("/account/password/")
    assert "whoever runs this server" in visitor.press("Save", password="one of my own").text()
    assert row_of(ana).password == before


@pytest.mark.usefixtures("_ana_has_a_password")
def test_an_account_is_never_merged_away(ana, beto):
    mine = ana.create()
    code = beto.ok("POST", "/me/transfer-code/")["code"]
    by_password(Visitor()).open("/account/sign-in/").press("Sign in", code=code)
    assert beto.refused("POST", "/me/merge/", {"token": ana.token}) == "400 invalid"
    assert ana.see(mine)["you"]


@pytest.mark.parametrize(("mode", "invited"), [("invite", 201), ("closed", 403)])
def test_sign_ups_can_be_closed(settings, ana, mode, invited):
    game = ana.create(visibility="public")
    settings.SIGNUPS = mode
    assert Api().refused("POST", "/guests/", {"name": "Eva"}) == "403 forbidden"
    assert "private server" in Visitor().open("/").text(".note")
    assert Visitor().open("/new/").press("Create table", player_name="Eva").status == 400
    assert Visitor().open_table(game).press("Take a seat", player_name="Eva").status == 400
    body = {"name": "Eva", "invite": game["invite"]}
    assert Api().request("POST", "/guests/", body).status_code == invited
    joined = Visitor().open(f"/join/{game['invite']}").press("Take a seat", player_name="Eva")
    assert (joined.status == 200) == (mode == "invite")
    call_command("make_player", "Fede", stdout=(said := StringIO()))
    code = re.search(r"code: (\S+)", said.getvalue())[1]
    assert Api().ok("POST", "/sign-in/code/", {"code": code})["player"]["name"] == "Fede"
