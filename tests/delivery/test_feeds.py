"""Feeds and a player's own hooks, against services on loopback."""

import json
import re

import pytest
from standardwebhooks import Webhook

from games.actions.upkeep import housekeeping
from tests.support.api import Api, at, play_out, seat_everyone, start_game
from tests.support.at_once import play_round
from tests.support.chats import PATHS
from tests.support.clubs import join, make_club, of, play_the_leg, start_season
from tests.support.dice import load_cups
from tests.support.pages import Visitor


def result(player, route):
    [feed] = player.get(route)["results"]
    return feed["off"], feed["cause"]


@pytest.mark.parametrize("service", PATHS)
def test_a_tables_feed_tells_its_game_in_order_and_gathered(wait, chats, ana, beto, service):
    game = seat_everyone(ana, beto, name="Sunday", rules={"dice": 1})
    ana.ok("POST", at(game, "feeds"), chats.at(service))
    ana.do(game, "start")
    load_cups(game, "3", "4")
    ana.say(game, "a secret word")
    ana.move(game, "1x3")
    wait(seconds=59)
    assert chats.texts == []
    wait(seconds=1)
    beto.move(game, "dudo")
    wait(minutes=4)
    assert len(chats.texts) == 1
    wait(minutes=1)
    assert [line for line in chats.said.splitlines() if not line.startswith("http")] == [
        "Sunday: Dealt: Ana, Beto.",
        "Sunday: Ana: one three. Waiting for Beto. Move by Tue 5 Jan, 12:00 UTC.",
        "Sunday: Beto calls Dudo on one three. 1 three. Beto doubted and loses a die.",
        "Sunday: Ana wins the game.",
    ]
    assert f"/t/{game['id']}/?invite={game['invite']}".encode() in chats.requests[0][1]
    assert result(ana, at(game, "feeds")) == (False, "")
    assert "SECRET" not in str([ana.get(at(game, "feeds")), ana.get("/me/data/")])


def test_a_clubs_feed_tells_a_season_in_its_organisers_language(club, chats, ana, beto, cleo, wait):
    ana.ok("PATCH", "/me/", {"language": "es"})
    ana.ok("POST", of(club, "feeds"), chats.at("slack"))
    start_season(ana, club, legs=2)
    for _ in range(2):
        play_the_leg(club, [ana, beto, cleo])
        wait(seconds=0)
    wait(minutes=1)
    order = "Fecha 1, mesa 1 · temporada 1 · Los Pérez: Juegan.*"
    order += "gana.*tras la fecha 1:\n1. .*Fecha 2.*Terminó la temporada 1"
    assert re.search(order, chats.said, re.DOTALL)
    assert club["invite"] not in chats.said


@pytest.mark.parametrize("service", ["discord", "slack", "telegram", "ntfy"])
def test_no_mention_link_or_markup_gets_through(wait, chats, service):
    names = ["@everyone <!channel> <@1>", "**a** [b](https://evil.example) /ban"]
    players = [Api.guest(name) for name in names]
    game = seat_everyone(*players, name="# _x_ &amp; `y`")
    players[0].ok("POST", at(game, "feeds"), chats.at(service))
    players[0].do(game, "start")
    wait(minutes=1)
    assert f"# _x_ &amp; `y`: Dealt: {', '.join(names)}." in chats.said
    body = json.loads(chats.requests[0][1])
    sent = str(body.get("content") or body.get("text") or body["message"])
    assert not re.search(r"@\w|evil\.example|https://evil|/ban", sent)
    if service == "discord":
        assert body["allowed_mentions"] == {"parse": []}
        assert not re.search(r"(?<!\\)[*_`\[<#]", sent)
    if service == "slack":
        assert ("<" in sent, body["mrkdwn"]) == (False, False)
    assert "parse_mode" not in body


def test_much_news_is_split_within_the_services_limit(wait, chats, settings):
    settings.RATE_LIMITS = False
    people = [Api.guest("🎲" * 37 + str(number)) for number in range(24)]
    club = make_club(*people)
    people[0].ok("POST", of(club, "feeds"), chats.at("discord"))
    start_season(people[0], club)
    for seconds in (60, 5, 5, 5):
        wait(seconds=seconds)
    assert re.findall(r"table (\d) · season 1 · Los Pérez: Dealt", chats.said) == list("1234")
    assert len(chats.texts) == len(chats.requests) > 1


def test_json_is_signed_and_a_retry_is_the_same_message(wait, chats, ana, beto, game):
    secret = ana.ok("POST", at(game, "feeds"), chats.at("json"))["secret"]
    ana.move(game, "1x2")
    chats.status, chats.extra_headers = 429, {"Retry-After": "30"}
    wait(minutes=1)
    assert result(ana, at(game, "feeds")) == (False, "HTTP 429")
    chats.status = 200
    ana.say(game, "hola")
    wait(seconds=29)
    assert len(chats.requests) == 1
    wait(seconds=1)
    (first, _), (headers, body) = chats.requests
    assert first["webhook-id"] == headers["webhook-id"]
    [item] = Webhook(secret).verify(body, headers)["data"]["items"]
    assert (item["type"], item["game"]) == ("waiting", game["id"])


def test_an_address_that_is_gone_switches_the_feed_off_until_a_test(wait, chats, ana, game):
    feed = ana.ok("POST", at(game, "feeds"), chats.at("discord"))
    chats.status = 404
    ana.move(game, "1x2")
    wait(minutes=1)
    wait(hours=1)
    assert (result(ana, at(game, "feeds")), len(chats.requests)) == ((True, "HTTP 404"), 1)
    chats.status = 200
    ana.do(game, f"feeds/{feed['id']}/test")
    wait(seconds=0)
    assert result(ana, at(game, "feeds")) == (False, "")
    assert chats.said.startswith("This is a test.")


def test_news_that_could_not_be_posted_for_days_is_dropped(wait, chats, ana, game):
    ana.ok("POST", at(game, "feeds"), chats.at("slack"))
    chats.status = 500
    ana.do(game, "resign")
    wait(days=3)
    housekeeping.clean_up()
    chats.status = 200
    wait(days=1)
    assert chats.texts == []


def test_a_feed_depends_on_no_cup_and_no_plan(wait, chats, ana, beto):
    for cups, plans in ((("11111", "66666"), False), (("23456", "22222"), True)):
        game = start_game(ana, beto, clock={"turn_seconds": None})
        ana.ok("POST", at(game, "feeds"), chats.at("json"))
        load_cups(game, *cups)
        if plans:
            beto.ok("PUT", at(game, "plan"), {"round": 1, "otherwise": "ask"})
        ana.move(game, "1x2")
        wait(minutes=1)
    assert chats.texts == ["Ana's table: Ana: one two. Waiting for Beto."] * 2


def test_a_feed_follows_a_rematch_and_goes_with_an_organiser_who_is_removed(
    club, chats, ana, beto, cleo, wait
):
    game = play_out(start_game(beto, cleo, rules={"dice": 1}), [beto, cleo])
    beto.ok("POST", at(game, "feeds"), chats.at("slack"))
    ana.ok("POST", of(club, "feeds"), chats.at("ntfy"))
    for each in (cleo, beto):
        each.do(game, "rematch")
    ana.ok("PATCH", of(club, "members", beto.id), {"organiser": True})
    beto.ok("DELETE", of(club, "members", ana.id))
    start_season(beto, club)
    wait(minutes=1)
    assert (len(chats.texts), "Dealt: Beto, Cleo." in chats.said) == (1, True)
    assert join(ana, beto.ok("POST", of(club, "invite")))["you"]["organiser"] is False


def test_a_feed_never_hands_out_the_link_that_replaced_one(chats, ana, beto, wait):
    game = seat_everyone(ana, beto, rules={"dice": 1})
    ana.ok("POST", at(game, "feeds"), chats.at("json"))
    replaced = ana.do(game, "invite")["invite"]
    play_out(ana.do(game, "start"), [ana, beto])
    [*_, again] = [each.do(game, "rematch") for each in (ana, beto)]
    wait(minutes=1)
    posted = str(chats.requests)
    assert f"/t/{again['id']}/" in posted
    assert [each for each in (game["invite"], replaced, again["invite"]) if each in posted] == []


def test_a_removed_members_tables_are_not_the_clubs(club, chats, ana, beto, cleo, wait):
    ended = beto.ok("POST", of(club, "tables"), {"rules": {"dice": 1}})
    cleo.join(ended)
    play_out(beto.do(ended, "start"), [beto, cleo])
    waiting = beto.ok("POST", of(club, "tables"), {})
    ana.ok("DELETE", of(club, "members", beto.id))
    ana.ok("POST", of(club, "feeds"), chats.at("ntfy"))
    for each in (beto, cleo):
        again = each.do(ended, "rematch")
    beto.do(beto.do(waiting, "bots", level="easy"), "start")
    wait(minutes=1)
    assert (again["status"], again["club"], chats.texts) == ("playing", None, [])
    assert ana.get(of(club, "tables"))["results"] == []


@pytest.mark.parametrize(
    ("service", "address"),
    [
        ("json", "https://192.168.1.10/hook"),
        ("json", "http://example.org/hook"),
        ("ntfy", "ntfy.example.org"),
        ("discord", "https://discord.com/channels/1/2"),
        ("slack", "https://app.slack.com/archives/C0"),
        ("telegram", "https://telegram.example.org/bot1:x/sendMessage"),
    ],
)
def test_an_address_that_cannot_work_is_refused(ana, game, service, address):
    for route in (at(game, "feeds"), "/notifications/hooks/"):
        assert ana.refused("POST", route, {"service": service, "address": address}) == "400 invalid"


@pytest.mark.parametrize("service", PATHS)
def test_a_players_own_notices_go_the_same_ways(wait, chats, ana, beto, game, service):
    pasted = chats.at(service) | {"address": f" <{chats.at(service)['address']}>\u200e\n"}
    for each in (beto, beto, ana):
        each.ok("POST", "/notifications/hooks/", pasted)
    wait(seconds=15)
    ana.move(game, "2x3")
    wait(seconds=15)
    [text] = chats.texts
    assert text.startswith("Your turn at Ana's table: the bid is two threes\nMove by Tue 5 Jan")
    assert "SECRET" not in Visitor.signed_in_as(beto).open("/notices/settings/").page.prettify()


def test_a_hook_that_is_gone_is_removed_with_a_word(wait, chats, beto):
    beto.ok("POST", "/notifications/hooks/", chats.at("telegram"))
    chats.status = 403
    beto.ok("POST", "/notifications/test/")
    wait(seconds=0)
    assert (beto.get("/notifications/hooks/")["results"], beto.notices()[-1]) == ([], "hook_off")


def test_talk_gives_one_notice_to_those_who_asked_unless_muted(wait, chats, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    beto.ok("POST", "/notifications/hooks/", chats.at("ntfy"))
    beto.ok("PATCH", "/me/", {"talk_notices": True})
    for _ in range(3):
        ana.say(game, "hola")
    wait(minutes=2)
    assert (beto.notices(), cleo.notices()) == (["talk"], [])
    assert chats.said.startswith("There is new table talk at Ana's table")
    beto.ok("POST", "/notifications/read/")
    beto.ok("PUT", at(game, "mute"))
    ana.say(game, "hola")
    beto.ok("DELETE", at(game, "mute"))
    beto.ok("PUT", f"/me/blocks/{cleo.id}/")
    cleo.say(game, "hola")
    assert beto.notices() == ["talk"]
    ana.say(game, "hola")
    assert beto.notices() == ["talk", "talk"]


def test_a_table_dealt_all_at_once_is_summed_up(wait, chats, ana, beto):
    game = seat_everyone(ana, beto, name="Sunday", pace="all_at_once", rules={"rounds": 6})
    ana.ok("POST", at(game, "feeds"), chats.at("slack"))
    ana.do(game, "start")
    for number in range(1, 7):
        play_round(game, [ana, beto], number)
        wait(minutes=6)
    lines = [line for line in chats.said.splitlines() if not line.startswith("http")]
    assert [line.split(".")[0] for line in lines[:3]] == [
        "Sunday: Dealt: Ana, Beto",
        "Sunday: 2 of 6 rounds are over",
        "Sunday: 4 of 6 rounds are over",
    ]
    assert len(lines) == 4
    assert f"Ana {ana.see(game)['seats'][0]['matchsticks']}" in lines[3]
