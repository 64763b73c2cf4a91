"""Every route, as everyone. A route that is missing from the tables fails.

The game is private. The spectator holds its invite; the muted and the banned sat down first. In an
outcome, the first character is for the first role, and so on:

    .  allowed    i  asked to sign in    4  not found    x  forbidden
    b  refused for what was sent, or for the state of the game
"""

import re

import pytest
from django.contrib import admin
from django.db import transaction
from django.test import Client
from django.urls import URLResolver, get_resolver

from games.values.refusals import RefusedError
from tests.support.api import Api, at, seat_everyone
from tests.support.clubs import make_club, of, start_season
from tests.support.schema import published
from tests.support.staff import Staff, row_of, signed_in

ROLES = ("anonymous", "stranger", "spectator", "player", "host", "muted", "banned", "moderator")

ANYONE = "........"
SIGNED_IN = "i......."
NOT_BANNED = "i.....x."
BAD_INPUT = "bbbbbbbb"
SIGNED_IN_BAD_INPUT = "ibbbbbbb"
VIEWERS = "i4.....4"
SEATED = "i44....4"
SEATED_TO_PLAY = "i44...x4"
TOO_SOON = "i44bbbx4"
HOST = "i44x.x44"
STAFF = "iiiiiii."
MEMBERS = "i44....4"
MEMBERS_TO_PLAY = "i44...x4"
ORGANISER = "i44x.xx4"
ADDRESS = {"service": "json", "address": "http://127.0.0.1:1/never-posted-to"}
REPORT = {"player": "{player}", "about": "name", "reason": "x"}

PLAN = {"round": 1, "otherwise": "dudo"}
FLOW = {"flow": "x", "code": "x"}

# `{id}` is a game in play, unless the row says "waiting", "club" or "handover".
API = {
    "POST /guests/": (ANYONE, {"name": "Eva"}),
    "GET /odds/": (BAD_INPUT,),
    "GET /paces/": (ANYONE,),
    "GET /lesson/": (ANYONE,),
    "POST /sign-in/code/": (BAD_INPUT, {"code": "x"}),
    "POST /sign-in/email/": (ANYONE, {"email": "x@example.org"}),
    "POST /sign-in/email/confirm/": (BAD_INPUT, FLOW),
    "POST /sign-in/password/": (BAD_INPUT, {"email": "x@example.org", "password": "x"}),
    "GET /me/": (SIGNED_IN,),
    "PATCH /me/": ("i....xx.", {"name": "Eva"}),
    "DELETE /me/": (SIGNED_IN,),
    "GET /me/data/": (SIGNED_IN,),
    "GET /me/stream/": (NOT_BANNED,),
    "GET /me/sanctions/": (SIGNED_IN,),
    "POST /me/transfer-code/": (SIGNED_IN,),
    "POST /me/recovery-code/": (SIGNED_IN,),
    "POST /me/email/": (SIGNED_IN, {"email": "x@example.org"}),
    "DELETE /me/email/": (SIGNED_IN,),
    "POST /me/email/confirm/": (SIGNED_IN_BAD_INPUT, FLOW),
    "PUT /me/password/": (SIGNED_IN_BAD_INPUT, {"password": "x"}),
    "DELETE /me/password/": ("i......b",),
    "POST /me/merge/": (SIGNED_IN_BAD_INPUT, {"token": "x"}),
    "GET /me/tokens/": (SIGNED_IN,),
    "POST /me/tokens/": (SIGNED_IN, {"name": "x"}),
    "DELETE /me/tokens/{number}/": (SIGNED_IN,),
    "GET /me/browsers/": (SIGNED_IN,),
    "DELETE /me/browsers/{number}/": (SIGNED_IN,),
    "GET /me/blocks/": (SIGNED_IN,),
    "PUT /me/blocks/{player}/": (SIGNED_IN,),
    "DELETE /me/blocks/{player}/": (SIGNED_IN,),
    "POST /me/back/": (NOT_BANNED,),
    "GET /me/holiday/": (SIGNED_IN,),
    "GET /me/holiday/tables/": (SIGNED_IN,),
    "PUT /me/holiday/": (NOT_BANNED, {"days": 1}),
    "DELETE /me/holiday/": (SIGNED_IN,),
    "GET /notifications/": (SIGNED_IN,),
    "POST /notifications/read/": (SIGNED_IN,),
    "GET /notifications/settings/": (SIGNED_IN,),
    "PATCH /notifications/settings/": (SIGNED_IN,),
    "POST /notifications/push/": (SIGNED_IN_BAD_INPUT,),
    "POST /notifications/push/remove/": (SIGNED_IN, {"endpoint": "x"}),
    "POST /notifications/test/": (SIGNED_IN,),
    "GET /notifications/hooks/": (SIGNED_IN,),
    "POST /notifications/hooks/": (SIGNED_IN, ADDRESS),
    "DELETE /notifications/hooks/{number}/": (SIGNED_IN,),
    "GET /clubs/": (SIGNED_IN,),
    "POST /clubs/": ("i....xx.", {"name": "x"}),
    "GET /club-invites/{invite}/ club": (SIGNED_IN,),
    **{
        f"GET /clubs/{{id}}/{part} club": (VIEWERS,)
        for part in ("", "tables/", "seasons/{number}/")
    },
    "POST /clubs/{id}/join/ club": (VIEWERS, {"invite": "{invite}"}),
    "POST /clubs/{id}/claims/ club": ("i4.xxxx4", {"invite": "{invite}", "player": "{player}"}),
    "POST /clubs/{id}/leave/ club": (MEMBERS,),
    "PUT /clubs/{id}/sit-out/ club": (MEMBERS_TO_PLAY,),
    "DELETE /clubs/{id}/sit-out/ club": (MEMBERS_TO_PLAY,),
    "POST /clubs/{id}/tables/ club": (MEMBERS_TO_PLAY,),
    "POST /clubs/{id}/reports/ club": (MEMBERS_TO_PLAY, REPORT),
    "PATCH /clubs/{id}/ club": (ORGANISER, {"name": "x"}),
    "POST /clubs/{id}/invite/ club": (ORGANISER,),
    "PATCH /clubs/{id}/members/{player}/ club": (ORGANISER, {"organiser": True}),
    "DELETE /clubs/{id}/members/{player}/ club": (ORGANISER,),
    "POST /clubs/{id}/seasons/ club": ("i44xbxx4",),
    "PATCH /clubs/{id}/seasons/{number}/ club": (ORGANISER, {"renews": True}),
    "POST /clubs/{id}/seasons/{number}/cancel/ club": (ORGANISER,),
    **{
        row.format(of, id="{id}", feed="{feed}") + which: (ORGANISER, *body)
        for of, which in (("clubs", " club"), ("games", ""))
        for row, *body in (
            ("GET /{}/{id}/feeds/",),
            ("POST /{}/{id}/feeds/", ADDRESS),
            ("DELETE /{}/{id}/feeds/{feed}/",),
            ("POST /{}/{id}/feeds/{feed}/test/",),
        )
    },
    "GET /handovers/": (SIGNED_IN,),
    "POST /handovers/{id}/answer/ handover": ("i44b.bx4", {"answer": "confirm", "code": "{code}"}),
    "POST /seat-offers/{invite}/accept/": ("i4444444",),
    "POST /games/{id}/seats/offer/": ("i44xbxx4", {"seat": 1}),
    "PUT /games/{id}/mute/": (SEATED_TO_PLAY,),
    "DELETE /games/{id}/mute/": (SEATED_TO_PLAY,),
    "GET /lobby/": (SIGNED_IN,),
    "GET /lobby/play/": (SIGNED_IN,),
    "POST /lobby/play/": (NOT_BANNED, {"pace": "evening"}),
    "POST /players/{player}/challenge/": ("ixx...xx",),
    "GET /leaderboard/": (SIGNED_IN,),
    **{f"GET /puzzles/{page}": (SIGNED_IN,) for page in ("", "today/", "{number}/")},
    "POST /puzzles/{number}/answer/": (SIGNED_IN, {"move": "dudo"}),
    "GET /ladder/": (SIGNED_IN,),
    "POST /ladder/": (NOT_BANNED,),
    "GET /players/{player}/": (SIGNED_IN,),
    "GET /invites/{invite}/": (SIGNED_IN,),
    "GET /games/{id}/coach/": ("i4bbbbb4",),
    "GET /games/": (SIGNED_IN,),
    "POST /games/": (NOT_BANNED,),
    "GET /games/{id}/": (VIEWERS,),
    "GET /games/{id}/events/": (VIEWERS,),
    "GET /games/{id}/tally/": (VIEWERS,),
    "GET /games/{id}/result/": ("i4bbbbb4",),
    "GET /games/{id}/export/": (VIEWERS,),
    "GET /games/{id}/export/text/": (VIEWERS,),
    "GET /games/{id}/stream/": ("i4....x4",),
    "POST /games/{id}/reports/": (
        "i4....x4",
        {"player": "{player}", "about": "name", "reason": "x"},
    ),
    "GET /games/{id}/chat/": (SEATED,),
    "POST /games/{id}/chat/": ("i44..xx4", {"text": "x"}),
    "GET /games/{id}/summary/": (SEATED,),
    "GET /clubs/{id}/summary/ club": (MEMBERS,),
    "GET /games/{id}/notes/": (SEATED,),
    "PUT /games/{id}/notes/": (SEATED_TO_PLAY, {"notes": "x"}),
    "PUT /games/{id}/looking/": (SEATED,),
    "DELETE /games/{id}/looking/": (SEATED,),
    "GET /games/{id}/plan/": (SEATED,),
    "PUT /games/{id}/plan/": (SEATED_TO_PLAY, PLAN | {"round": 2}),
    "DELETE /games/{id}/plan/": (SEATED_TO_PLAY,),
    "POST /games/{id}/moves/": (
        "i44b.bx4",
        {"version": "{version}", "type": "bid", "quantity": 1, "face": 2},
    ),
    "POST /games/{id}/resign/": (SEATED,),
    "POST /games/{id}/back/": (SEATED_TO_PLAY,),
    "POST /games/{id}/nudge/": ("i44.bxx4",),
    "POST /games/{id}/hand-over/": (TOO_SOON, {"version": "{version}"}),
    "POST /games/{id}/rematch/": (TOO_SOON,),
    "POST /games/{id}/invite/": ("i44x.xx4",),
    "POST /games/{id}/join/ waiting": ("i4....44", {"invite": "{invite}"}),
    "PATCH /games/{id}/ waiting": (HOST, {"max_players": 6}),
    "POST /games/{id}/bots/ waiting": (HOST,),
    "POST /games/{id}/code/ waiting": (HOST,),
    "GET /codes/{code}/ waiting": (ANYONE,),
    "POST /games/{id}/start/ waiting": (HOST,),
    "POST /games/{id}/cancel/ waiting": (HOST,),
    "POST /games/{id}/seats/shuffle/ waiting": (HOST,),
    "POST /games/{id}/seats/order/ waiting": (
        HOST,
        {"version": "{version}", "order": [3, 2, 1, 0]},
    ),
    "POST /games/{id}/seats/remove/ waiting": (HOST, {"version": "{version}", "seat": 1}),
}

# On the web a stranger to a private game is told that it does not exist, signed in or not.
WEB_VIEWERS = "44.....4"
WEB_TO_PLAY = "444...x4"
WEB_HOST = "444x.x44"
VERSION = {"version": "{version}"}
SETTINGS = {"preset": "dudo", "pace": "classic", "on_timeout": "stand_in", "max_players": 6}
SETTINGS |= {"visibility": "private", "rated": "off", "hints": "on", "player_name": "Eva"}

WEB = {
    **{
        f"GET /{page}": (ANYONE,)
        for page in (
            *("", "next/", "lobby/", "rules/", "odds/", "offline/", "healthz", "readyz"),
            *("code/", "tv/", "cups/", "tv/{invite}"),
            *(
                "manifest.webmanifest",
                "service-worker.js",
                "new/estimates.css",
                "account/inactive/",
            ),
            *("account/sign-in/", "account/sign-in/password/", "account/sign-in/email/"),
            *("account/language/", "bots/", "first-round/", "leaderboard/", "players/{player}/"),
        )
    },
    **{
        f"GET /{page}": (SIGNED_IN,)
        for page in (
            *("notices/", "notices/settings/", "holiday/", "blocks/", "account/", "account/email/"),
            *("account/password/", "account/browsers/", "account/tokens/", "account/data.json"),
            *("account/emblem/", "account/merge/"),
        )
    },
    **{
        f"POST /{page}": (SIGNED_IN,)
        for page in (
            *("account/transfer/", "account/recovery/", "account/email/remove/"),
            *("account/sign-out/", "account/delete/", "notices/test/"),
        )
    },
    **{f"GET /{page}/": (SIGNED_IN,) for page in ("notices/start", "notices/hooks", "handovers")},
    "GET /start/": (ANYONE,),
    "POST /clubs/new/": (".....xx.", {"name": "x", "player_name": "Eva"}),
    "POST /club/{invite} club": (ANYONE, {"player_name": "Eva"}),
    "GET /seat/{invite}": ("44444444",),
    **{
        f"GET /c/{{id}}/{page} club": (WEB_VIEWERS,)
        for page in ("", "tables/", "members/", "seasons/{number}/", "claim/")
    },
    "POST /c/{id}/leave/ club": (MEMBERS,),
    "GET /c/{id}/report-name/ club": (MEMBERS,),
    "POST /c/{id}/sit-out/ club": (MEMBERS_TO_PLAY,),
    "GET /c/{id}/seasons/ club": (MEMBERS,),
    "POST /c/{id}/settings/ club": (ORGANISER, {"name": "x"}),
    "POST /c/{id}/rules/ club": (ORGANISER, {"preset": "perudo", "time_zone": "UTC"}),
    "POST /c/{id}/invite/ club": (ORGANISER,),
    "POST /c/{id}/members/{player}/ club": (ORGANISER, {"remove": ""}),
    "GET /c/{id}/feeds/ club": (ORGANISER,),
    "GET /t/{id}/feeds/": (ORGANISER,),
    "POST /t/{id}/offer/": ("444xbxx4", {"seat": 1}),
    "POST /t/{id}/mute/": (WEB_TO_PLAY,),
    "POST /back/": (NOT_BANNED,),
    "POST /account/email/taken/": (ANYONE,),
    "POST /notices/device/": (SIGNED_IN, {"endpoint": "x"}),
    "GET /account/email/confirm/": (SIGNED_IN,),
    "GET /account/sign-in/email/confirm/": ("iiiiiiii",),
    "GET /notices/unsubscribe/{token}/": ("44444444",),
    "GET /stream/": ("4.....x.",),
    "GET /tv/{invite}/stream/": ("......x.",),
    "POST /new/": ("......x.", SETTINGS),
    **{f"GET /{page}/": (ANYONE,) for page in ("puzzle", "puzzles")},
    "POST /puzzle/{number}/": (ANYONE, {"move": "dudo"}),
    "POST /practice/": ("......x.",),
    "POST /play/": ("......x.", {"pace": "evening", "player_name": "Eva"}),
    "POST /players/{player}/challenge/": ("xxx...xx", SETTINGS | {"player_name": "Eva"}),
    "POST /join/{invite} waiting": ("......x.", {"player_name": "Eva"}),
    "POST /t/{id}/join/ waiting": ("44....44",),
    **{
        f"GET /t/{{id}}/{page}": (WEB_VIEWERS,)
        for page in (
            "",
            "about/",
            "replay/",
            "replay/{number}/",
            "rounds/{number}/{number}/",
            "seen/",
            "export.json",
            "export.txt",
            "plan/",
        )
    },
    "GET /t/{id}/check/{number}/": (WEB_VIEWERS,),
    "GET /t/{id}/coach/": ("44bbbbb4",),
    "GET /t/{id}/card.svg": ("44444444",),
    "GET /t/{id}/stream/": ("44....x4",),
    "GET /t/{id}/report-name/": ("i4.....4",),
    "POST /t/{id}/people/{player}/": ("i4....x4", {"about": "name", "reason": "x"}),
    "POST /t/{id}/move/": ("444b.bx4", VERSION | {"move": "1x2"}),
    "POST /t/{id}/say/": ("444..xx4", {"text": "x"}),
    "POST /t/{id}/notes/": (WEB_TO_PLAY, {"notes": "x"}),
    "POST /t/{id}/plan/set/": (WEB_TO_PLAY, PLAN | {"round": 2}),
    "POST /t/{id}/plan/drop/": (WEB_TO_PLAY,),
    "POST /t/{id}/back/": (WEB_TO_PLAY,),
    "POST /t/{id}/accept/": (WEB_TO_PLAY,),
    "POST /t/{id}/nudge/": ("444.bxx4",),
    "POST /t/{id}/hand-over/": ("444bbbx4", VERSION),
    "POST /t/{id}/rematch/": ("444bbbx4",),
    "POST /t/{id}/invite/": ("444x.xx4",),
    **{f"POST /t/{{id}}/{page}/": ("444....4",) for page in ("resign", "hint", "stopped-looking")},
    "POST /t/{id}/leave/ waiting": ("444...44",),
    "POST /t/{id}/settings/ waiting": (WEB_HOST, SETTINGS),
    "POST /t/{id}/bots/ waiting": (WEB_HOST, {"level": "easy"}),
    "POST /t/{id}/remove/ waiting": (WEB_HOST, VERSION | {"seat": 1}),
    "POST /t/{id}/order/ waiting": (WEB_HOST, VERSION | {"order": "3210"}),
    **{f"POST /t/{{id}}/{page}/ waiting": (WEB_HOST,) for page in ("shuffle", "start", "cancel")},
}

LETTERS = {200: ".", 201: ".", 202: ".", 204: ".", 401: "i", 403: "x", 404: "4"}


@pytest.fixture
def cast(wait, settings):
    settings.RATE_LIMITS = settings.ACCOUNT_RATE_LIMITS = False
    people = {role: Api.guest(role[:4] + "ito") for role in ROLES[1:]} | {"anonymous": Api()}
    target = Api.guest("Target")
    seated = (people["host"], target, people["player"], people["muted"], people["banned"])
    playing, waiting = people["host"].do(seat_everyone(*seated), "start"), seat_everyone(*seated)
    host, settings.PUSH_HOSTS = people["host"], ["127.0.0.1"]
    club = make_club(*seated)
    start_season(host, club)
    claim = {"invite": club["invite"], "player": target.id}
    handover = Api.guest("Claimant").ok("POST", of(club, "claims"), claim) | {"invite": ""}
    staff = Staff.moderator("mod", people["moderator"])
    staff.sanction(people["muted"], "mute", days=1)
    staff.sanction(people["banned"], "ban")
    people["host"].do(playing, "reports", player=target.id, about="name", reason="x")
    wait(hours=1)
    things = {
        "": host.see(playing),
        "waiting": host.see(waiting) | host.ok("POST", at(waiting, "code")),
        "club": club,
        "handover": handover,
    }
    for which, route in (("", at(playing, "feeds")), ("club", of(club, "feeds"))):
        things[which]["feed"] = host.ok("POST", route, ADDRESS)["id"]
    return people, target, things


def outcomes(cast, row, body, attempt):
    people, target, games = cast
    method, path, *which = row.split()
    game, letters = games["".join(which)], ""
    for role in ROLES:
        invite = game["invite"] if role == "spectator" or "{invite}" in path else ""
        facts = {"id": game["id"], "player": target.id, "number": 1, "token": "x", "invite": invite}
        facts |= {"feed": game.get("feed"), "code": game.get("code")}
        sent = {
            key: (facts | {"version": game.get("version")}).get(str(value).strip("{}"), value)
            if str(value).startswith("{")
            else value
            for key, value in body.items()
        }
        with transaction.atomic():
            letters += attempt(
                people[role], method, f"{path.format(**facts)}?invite={invite}", sent
            )
            transaction.set_rollback(True)
    return letters


def differences(cast, expected, attempt):
    found = {row: outcomes(cast, row, dict(*body), attempt) for row, (_, *body) in expected.items()}
    return {row: letters for row, letters in found.items() if letters != expected[row][0]}


def browser_of(player):
    return signed_in(row_of(player)) if player.token else Client()


def test_the_api(cast):
    def attempt(player, method, path, body):
        return LETTERS.get(player.request(method, path, body).status_code, "b")

    assert differences(cast, API, attempt) == {}


@pytest.mark.once
@pytest.mark.thorough
def test_the_pages(cast, monkeypatch):
    def attempt(player, method, path, body):
        refusals.clear()
        client = browser_of(player)
        answer = client.post(path, body) if method == "POST" else client.get(path)
        if refusals:
            return LETTERS.get(refusals[0].status, "b")
        if answer.status_code == 302:
            return "i" if "/sign-in/" in answer.url else "."
        return LETTERS.get(answer.status_code, "b")

    # A page answers a refusal with the table and a message, so its status does not tell.
    def noting(refusal, *args, **kwargs):
        refuse(refusal, *args, **kwargs)
        refusals.append(refusal)

    refusals, refuse = [], RefusedError.__init__
    monkeypatch.setattr(RefusedError, "__init__", noting)
    assert differences(cast, WEB, attempt) == {}


def test_admin(cast):
    def attempt(player, method, path, body):
        answer = browser_of(player).get(path.partition("?")[0])
        turned_away = answer.status_code == 302 and "/admin/login/" in answer.url
        return "i" if turned_away else LETTERS[answer.status_code]

    rows = {"GET /admin/": (STAFF,), "GET /admin/second-factor/": (STAFF,)}
    for model, pages in admin.site._registry.items():
        listing = f"/admin/{model._meta.app_label}/{model._meta.model_name}/"
        row = f"{listing}{model.objects.first().pk}"
        rows[f"GET {listing}"] = (STAFF,)
        rows |= {
            f"GET {row}/{page}/": (STAFF,)
            for page in ("change", *getattr(pages, "staff_actions", ()))
        }
    assert differences(cast, rows, attempt) == {}


def routes(resolver, prefix="/"):
    for each in resolver.url_patterns:
        if isinstance(each, URLResolver):
            yield from routes(each, prefix + str(each.pattern))
        else:
            yield prefix + str(each.pattern)


def test_no_route_is_missing():
    documented = {
        f"{method.upper()} {path.removeprefix('/api/v1')}"
        for path, operations in published()["paths"].items()
        for method in operations
    }
    assert {" ".join(row.split()[:2]) for row in API} == documented
    pages = {
        re.sub(r"<.*?>", "*", each)
        for each in routes(get_resolver())
        if not re.match(r"/(api/|admin/|\^)", each)
    }
    assert {re.sub(r"\{.*?\}", "*", row.split()[1]) for row in WEB} == pages
