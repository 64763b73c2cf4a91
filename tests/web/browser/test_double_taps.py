"""Every form of the site and of admin, tapped twice. One that is not listed here fails."""

import re
from collections import Counter
from datetime import UTC, datetime, timedelta

import pytest
from django.contrib import admin
from django.core import signing
from django_otp.oath import totp
from playwright.sync_api import expect

from tests.support.api import play_out, seat_everyone, start_game
from tests.support.clubs import join, make_club, of
from tests.support.environment import ROOT
from tests.support.scenes import bid_round_to
from tests.support.thumb import Thumb
from tests.support.waiting import eventually

KNOWN = Counter(
    {
        # No thumb sends these: the first has no button, and the browser's own dialog the second.
        "partials/stopped_looking.html": 1,
        "push/card.html": 1,
        # This needs a mail server, and only leads on.
        "notices/first.html": 1,
    }
)
STAFF_ACTIONS = {"pause", "resume", "extend", "remove", "cancel", "sanction", "resolve", "lift"}
STAFF_ACTIONS |= {"rename", "appoint", "undo"}


def taps(*templates):
    """Names a template once for each of its forms that the test taps."""
    KNOWN.update(templates)
    return pytest.mark.thorough


@pytest.fixture
def thumb(server, phone, line):
    """Without the script that swallows a quick second tap, since a later one gets past it."""
    with line.losing("GET /static/games/js/taps"):
        yield Thumb(server, phone, line)


@pytest.fixture
def pair(server):
    return server.guests("Ana", "Beto")


def give_address(server, player):
    address = f"{player.id}@example.org"
    flow = player.ok("POST", "/me/email/", {"email": address})
    code = eventually(lambda: server.mailed_code(address))
    player.ok("POST", "/me/email/confirm/", flow | {"code": code})
    return address


def new_code(server, address, old):
    return eventually(lambda: (code := server.mailed_code(address)) != old and code)


def test_no_form_is_unknown():
    found = Counter()
    for folder in (ROOT / "templates", ROOT / "games/delivery/channels"):
        for file in folder.rglob("*.html"):
            posts = re.findall(r'<form[^>]*method="post"', file.read_text())
            found[str(file.relative_to(folder))] = len(posts)
    assert +found == KNOWN
    pages = admin.site._registry.values()
    assert {name for each in pages for name in getattr(each, "staff_actions", ())} == STAFF_ACTIONS


@pytest.mark.thorough
@pytest.mark.parametrize("button", ["#add-easy", "Make a token"])
def test_a_form_that_acts_twice_is_caught(thumb, pair, button):
    if button == "Make a token":
        thumb.picks_up(pair[0], "/account/tokens/").types(name="Bot")
    else:
        thumb.picks_up(pair[0]).opens(pair[0].create())
    thumb.page.locator("[name=nonce]").evaluate_all("all => all.forEach(each => each.remove())")
    with pytest.raises(AssertionError, match="acted twice"):
        thumb.taps_twice(button)


@pytest.mark.thorough
def test_moves_by_the_clock_are_not_taken_for_a_second_action(thumb, pair):
    """All tests share the server, so another test's table can be playing on by itself."""
    ana, _ = pair
    game = start_game(*pair, pace="evening")
    thumb.picks_up(ana, "/account/tokens/").types(name="Bot")
    # The turn runs out after the first tap has been answered, and before the second has.
    thumb.line.delay = (6, 6)
    soon = f"'{datetime.now(UTC) + timedelta(seconds=4.5):%Y-%m-%d %H:%M:%S.%f}'"
    thumb.server.sql(f"UPDATE games_openround SET deadline = {soon} WHERE game_id = '{game['id']}'")
    thumb.server.sql(f"UPDATE games_game SET due_at = {soon} WHERE id = '{game['id']}'")
    thumb.taps_twice("Make a token")
    assert eventually(lambda: ana.see(game)["round"]["bids"])


@taps("partials/practice.html", "partials/footer.html", "pages/settings.html", "pages/join.html")
def test_arriving(thumb, pair):
    thumb.picks_up().taps_twice("Play the bots now")
    thumb.picks_up(None, "/new/").types(player_name="Eva").taps_twice("Create table")
    thumb.picks_up(None, f"/join/{pair[0].create()['invite']}").types(player_name="Eva")
    thumb.taps_twice("Take a seat").page.goto("/")
    thumb.taps_twice("Español")


@taps("partials/play_someone.html", *["room/of_a_seek.html"] * 2, "room/of_a_challenge.html")
def test_finding_somebody(thumb, pair):
    thumb.picks_up().types(player_name="Eva").taps_twice("This week").taps_twice("Stop waiting")
    ana, beto = pair
    thumb.picks_up(ana).opens(ana.seek("evening")).taps_twice("Play a bot instead")
    beto.ok("PATCH", "/me/", {"challenges_from": "everyone"})
    thumb.picks_up(ana, f"/players/{beto.id}/challenge/").taps_twice("Send the challenge")
    thumb.taps_twice("Withdraw the challenge")
    thumb.picks_up(beto).opens(ana.challenge(beto)).taps_twice("Accept")
    thumb.opens(ana.challenge(beto)).taps_twice("Decline")


@taps("puzzles/page.html")
def test_the_puzzle(thumb):
    thumb.picks_up(None, "/puzzle/1/").page.get_by_label("Dudo", exact=True).check()
    thumb.taps_twice("Answer")


@taps(*["room/seats.html"] * 2, "room/invite.html", "table/say.html", *["room/bottom.html"] * 2)
def test_a_waiting_room(thumb, server):
    ana, beto, *_ = everyone = server.guests("Ana", "Beto", "Cleo", "Dora")
    room = seat_everyone(*everyone, clock={"turn_seconds": None})
    thumb.picks_up(ana).opens(room).unfolds(".chairs summary").taps_twice("Yes: Remove Beto")
    assert [seat["name"] for seat in ana.see(room)["seats"]] == ["Ana", "Cleo", "Dora"]
    thumb.taps_twice("#up-2").taps_twice("#add-easy").taps_twice("#shuffle", repeat_may_act=True)
    thumb.types(text="Hola").taps_twice("Send")
    thumb.unfolds("summary:has-text('Replace')").taps_twice("Yes: Replace", repeat_may_act=True)
    thumb.opens(seat_everyone(ana, beto)).taps_twice("Start the game")
    thumb.opens(seat_everyone(beto, ana)).unfolds("summary:has-text('Leave')")
    thumb.taps_twice("Give up my seat")
    assert thumb.page.locator("h1").inner_text() == "My games"


@taps("table/result.html", *["room/bottom.html"] * 2)
def test_a_rematch(thumb, server):
    ana, beto, _ = three = server.guests("Ana", "Beto", "Cleo")
    ended = play_out(start_game(*three, rules={"dice": 1}), three)
    thumb.picks_up(ana).opens(ended).phone.catch_up()
    thumb.taps_twice("Rematch")
    rematch, hosts = {"id": ana.see(ended)["rematch"]}, thumb.phone
    thumb.picks_up(beto).opens(rematch).taps_twice("Join the rematch")
    thumb.phone, thumb.page = hosts, hosts.page
    thumb.opens(rematch).taps_twice("Start without the others")


@taps(*["table/picker.html", "table/plan_box.html", "table/talk.html", "table/about.html"] * 2)
@taps("table/plan.html", "pages/retype.html")
def test_a_table(thumb, pair, phone):
    ana, beto = pair
    bid_round_to(ana, game := start_game(*pair), pair)
    thumb.picks_up(ana).opens(game).phone.catch_up().find("#bid [name=move]").first.tap()
    thumb.taps_twice("#confirm").taps_twice("#plan-careful").opens(game, "plan/")
    thumb.taps_twice("#plan-bold").opens(game, "plan/").unfolds(".every-bid summary")
    thumb.taps_twice("Use this plan").taps_twice("Drop it")
    thumb.unfolds("#talk > summary").taps_twice("[name=taunt]")
    bid_round_to(ana, game, pair, face=6)
    thumb.opens(game).phone.catch_up()
    thumb.unfolds(".dudo summary").taps_twice(".calls [value=dudo]")
    thumb.opens(game, "about/").taps_twice("Show me the odds").opens(game, "about/")
    thumb.unfolds("summary:has-text('Resign')").taps_twice("Yes, resign")

    # These two have a button only where there is no JavaScript, so both taps are sent.
    game = start_game(*pair)
    plain = phone(beto, java_script_enabled=False).open_table(game)
    plain.find("#talk > summary").tap()
    plain.find("[name=text]").fill("\u202e")
    plain.button("Send").tap()
    plain.find("[name=text]").fill("Good game")
    plain.button("Try again").dblclick()
    plain.find("#talk > summary").tap()
    plain.find("#notes summary").tap()
    plain.find("[name=notes]").fill("She bluffs")
    plain.button("Save").dblclick()
    assert eventually(lambda: beto.get(f"/games/{game['id']}/notes/")["notes"]) == "She bluffs"
    assert [each["text"] for each in beto.get(f"/games/{game['id']}/chat/")["results"]] == [
        "Good game"
    ]


@taps(*["table/waiting.html"] * 3, "partials/my_games.html", *["pages/holiday.html"] * 2)
def test_absences(thumb, server):
    ana, beto, _ = three = server.guests("Ana", "Beto", "Cleo")
    games = [start_game(*three, clock={"turn_seconds": None}) for _ in range(2)]
    for game in games:
        bid_round_to(beto, game, three)
    long_ago = f"{datetime.now(UTC) - timedelta(days=8):%Y-%m-%d %H:%M:%S}"
    ids = ", ".join(f"'{game['id']}'" for game in games)
    server.sql(
        f"UPDATE games_openround SET turn_started_at = '{long_ago}' WHERE game_id IN ({ids})"
    )
    thumb.picks_up(ana).opens(games[0]).taps_twice("Nudge")
    thumb.taps_twice("Let the stand-in play", repeat_may_act=True)
    thumb.picks_up(beto).opens(games[0]).phone.catch_up()
    thumb.taps_twice("I'm back", repeat_may_act=True)
    ana.do(games[1], "hand-over", version=ana.see(games[1])["version"])
    thumb.page.goto("/")
    thumb.taps_twice("I'm back", repeat_may_act=True)
    assert [len(ana.events(game, "returned")) for game in games] == [1, 1]

    thumb.picks_up(server.guests("Dora")[0], "/holiday/").types(days="3")
    thumb.taps_twice("Start my holiday").unfolds(".asks summary").taps_twice("Yes: End")


@taps(*["account/account.html"] * 3, *["account/tokens.html"] * 2, "account/emblem.html")
@taps("account/browsers.html", "account/delete.html", "notices/settings.html")
def test_the_account(thumb, pair):
    thumb.picks_up(pair[0]).picks_up(pair[0], "/account/").types(name="Anita").taps_twice("Save")
    for page, button in (
        ("/account/", "Get a transfer code"),
        ("/account/", "Get a recovery code"),
        ("/account/emblem/", "Save"),
        ("/notices/settings/", "Send me a test"),
    ):
        thumb.page.goto(page)
        thumb.taps_twice(button)
    thumb.page.goto("/account/tokens/")
    thumb.types(name="Bot").taps_twice("Make a token")
    thumb.unfolds(".asks summary").taps_twice("Yes: Revoke").page.goto("/account/browsers/")
    thumb.unfolds(".asks summary").taps_twice("Yes: Sign out").page.goto("/account/delete/")
    thumb.page.locator("[name=sure]").check()
    thumb.taps_twice("Delete my account")


@taps("account/email_change.html", "account/base_confirm_code.html", "account/email_taken.html")
@taps("account/merge.html", "account/password.html", "account/sign_out.html")
@taps("account/by_password.html", "account/address.html", "notices/unsubscribe.html")
def test_an_address(thumb, server, pair):
    ana, beto = pair
    address = give_address(server, ana)
    old = server.mailed_code(address)
    beto.create()
    thumb.picks_up(beto, "/account/email/").types(email=address)
    thumb.taps_twice("Mail me a code", repeat_may_act=True)
    thumb.types(code=new_code(server, address, old)).taps_twice("Confirm")
    thumb.taps_twice("Sign in as Ana").taps_twice("Yes, move those games")
    thumb.page.goto("/account/password/")
    thumb.types(password="a long password").taps_twice("Save").page.goto("/account/sign-out/")
    thumb.taps_twice("Sign out").page.goto("/account/sign-in/password/")
    thumb.types(email=address, password="a long password").taps_twice("Sign in")
    key = (server.folder / "data/secret_key").read_text()
    token = signing.Signer(key=key, salt="dudo.unsubscribe").sign(ana.id)
    thumb.page.goto(f"/notices/unsubscribe/{token}/")
    thumb.taps_twice("Stop all notices").page.goto("/account/")
    thumb.unfolds(".asks summary:has-text('Remove')").taps_twice("Yes: Remove")


@taps("account/sign_in.html", "account/by_email.html", "account/request_login_code.html")
def test_signing_in(thumb, pair):
    code = pair[0].ok("POST", "/me/transfer-code/")["code"]
    thumb.picks_up(None, f"/account/sign-in/?code={code}").taps_twice("Sign in")
    assert thumb.page.locator("h1").inner_text() == "My games"
    for page in ("/account/sign-in/", "/account/sign-in/email/"):
        thumb.page.goto(page)
        thumb.types(email="nobody@example.org").taps_twice("Mail me a code")


@taps(*["partials/report_or_block.html"] * 2, "pages/blocks.html")
@taps("partials/report_name.html", "admin/preview.html")
@taps("admin/staff_action.html", "admin/second_factor.html", "admin/dashboard.html")
def test_moderating(thumb, server):
    ana, beto, _ = three = server.guests("Ana", "Beto", "Cleo")
    game = start_game(*three)
    thumb.picks_up(ana).opens(game, f"people/{beto.id}/").page.locator("[value=name]").check()
    thumb.types(reason="Rude").taps_twice("Send the report").opens(game, f"people/{beto.id}/")
    thumb.taps_twice("Block").taps_twice("Unblock")
    thumb.picks_up(beto).opens(game, "report-name/").types(reason="Rude")
    thumb.taps_twice("Send the report")

    password = server.manage("make_moderator", "thumb").stdout.split()[-1]
    thumb.picks_up(None, "/admin/").types(username="thumb", password=password).taps_twice("Log in")

    def acts(page, name, choose=None):
        thumb.page.goto(f"/admin/{page}/{name}/")
        if choose:
            choose(thumb.page)
        thumb.types(reason="Because").taps_twice(".staff-action [type=submit]")
        if thumb.page.locator(".preview").count():
            thumb.taps_twice(".preview [type=submit]")

    def newest(table):
        return server.sql(f"SELECT max(id) FROM {table}")[0][0]

    def mute(page):
        page.locator("[value=mute]").check()

    for name in ("extend", "pause", "resume"):
        acts(f"games/game/{game['id']}", name)
    acts(f"games/game/{game['id']}", "remove", lambda page: page.select_option("select", index=3))
    acts(f"games/game/{game['id']}", "cancel")
    acts(f"moderation/report/{newest('moderation_report')}", "resolve", mute)
    acts(f"moderation/sanction/{newest('moderation_sanction')}", "lift")
    acts(f"moderation/sanction/{newest('moderation_sanction')}", "undo")
    [(pk,)] = server.sql(f"SELECT id FROM accounts_player WHERE public_id = '{ana.id}'")
    acts(f"accounts/player/{pk}", "sanction", mute)
    club = f"games/club/{make_club(*three[::-1])['id']}"
    acts(club, "rename")
    acts(club, "appoint", lambda page: page.select_option("select", index=2))
    assert [each["seconds"] for each in ana.events(game, "extended")] == [24 * 3600]

    ana.ok("POST", "/me/email/", {"email": "thumb@example.org"})
    eventually(lambda: server.mailed_code("thumb@example.org"))
    server.sql("UPDATE notifications_delivery SET outcome = 'failed'")
    thumb.page.goto("/admin/")
    thumb.taps_twice("Try them again now")

    thumb.page.goto("/admin/second-factor/")
    [(key,)] = server.sql("SELECT key FROM otp_totp_totpdevice")
    thumb.types(code=f"{totp(bytes.fromhex(key)):06}").taps_twice("Confirm").taps_twice("Log out")


@taps(
    "club/new.html",
    "club/welcome.html",
    "club/rules.html",
    "club/new_season.html",
    "club/season.html",
)
@taps("club/sitting_out.html", "club/member.html", *["club/settings.html"] * 4)
def test_a_club(thumb, pair):
    ana, beto = pair
    thumb.picks_up(ana, "/clubs/new/").types(name="Primos").taps_twice("Create club")
    [club] = ana.get("/clubs/")["results"]
    home = f"/c/{club['id']}/"
    join(beto, club)
    thumb.page.goto(f"{home}seasons/")
    thumb.taps_twice("Start the season").page.goto(f"{home}seasons/1/")
    thumb.taps_twice("start the next by itself").unfolds(".asks summary").taps_twice("Yes: Cancel")
    thumb.page.goto(f"{home}members/{beto.id}/")
    thumb.taps_twice("Make an organiser").page.goto(f"{home}rules/")
    thumb.page.get_by_label("Game").select_option("perudo")
    thumb.taps_twice("Save").page.goto(f"{home}settings/")
    thumb.types(name="Tíos").taps_twice("Save").page.goto(f"{home}settings/")
    thumb.unfolds(".asks summary").taps_twice("Yes: Replace", repeat_may_act=True)
    thumb.taps_twice("Sit out the next leg").page.goto(home)
    thumb.taps_twice("Deal me in").page.goto(f"{home}settings/")
    thumb.unfolds("[action$='leave/'] summary").taps_twice("Yes: Leave")
    thumb.picks_up(None, f"/club/{beto.get(of(club))['invite']}").types(player_name="Eva")
    thumb.taps_twice("Join the club")
    assert [each["name"] for each in beto.get(of(club))["members"]] == ["Beto", "Eva"]


@taps("club/claim.html", "handovers/page.html", "handovers/offer.html", *["table/about.html"] * 2)
def test_changing_hands(thumb, server):
    ana, beto, _ = three = server.guests("Ana", "Beto", "Cleo")
    club, game = make_club(*three), start_game(*three)
    thumb.picks_up(None, f"/c/{club['id']}/claim/?invite={club['invite']}")
    thumb.page.select_option("select", beto.id)
    code = thumb.taps_twice("Ask for my place back").page.locator(".claim-code").inner_text()
    thumb.picks_up(ana, "/handovers/").types(code=code).taps_twice("Yes, it is")
    beto.ok("PUT", "/me/holiday/", {"days": 7})
    thumb.opens(game, "about/").taps_twice("Tell me when there is").taps_twice("Offer")
    link = thumb.page.locator("[id^=offer-]").input_value()
    thumb.picks_up(None, link).types(player_name="Eva").taps_twice("Take this seat")


@taps(*["pages/feeds.html"] * 2, "notices/add_hook.html", "hook/card.html")
@taps(*["notices/first.html"] * 2)
def test_chats(thumb, server, pair):
    address = server.chats.at("ntfy")["address"]
    thumb.picks_up(pair[0]).opens(pair[0].create(), "feeds/").page.select_option("select", "ntfy")
    thumb.types(address=address).taps_twice("Add and test")
    expect(thumb.page.locator("#feeds")).to_contain_text("The last one was sent")
    thumb.unfolds(".asks summary").taps_twice("Yes: Remove").page.goto("/notices/hooks/")
    thumb.types(address=address).taps_twice("Add and test").page.goto("/notices/settings/")
    thumb.unfolds("[action$='hooks/'] summary").taps_twice("Yes: Remove").page.goto(
        "/notices/start/"
    )
    thumb.page.locator("[name=address]").evaluate("(field, ours) => field.value = ours", address)
    thumb.taps_twice("I have subscribed")
    expect(thumb.page.locator("#results")).to_contain_text("The last one was sent")
    thumb.taps_twice("Send me a test")
