"""What players can do for themselves."""

import pytest

from games.moderation.models import Report
from tests.support.api import Api, at, seat_everyone, start_game
from tests.support.pages import Visitor


def test_a_blocked_player_is_not_heard_and_cannot_join_or_nudge(wait, ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    visitor = Visitor.signed_in_as(ana).open_table(game, "about")
    visitor.follow("Beto", within="details").press("Block")
    visitor.open_table(game)
    beto.say(game, "boo")
    assert "New table talk" not in visitor.open("/").text()
    assert "boo" not in visitor.open_table(game).text()
    assert [len(each.get(at(game, "chat"))["results"]) for each in (ana, beto, cleo)] == [0, 1, 1]
    wait(hours=1)
    assert beto.cannot(game, "nudge") == "403 forbidden"
    room = ana.create(visibility="public")
    assert beto.cannot(room, "join") == "403 forbidden"
    visitor.open("/blocks/").press("Unblock")
    assert beto.join(room)["you"]


def test_a_rematch_does_not_get_round_a_block(ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    for loser in (ana, cleo):
        loser.do(game, "resign")
    ana.ok("PUT", f"/me/blocks/{beto.id}/")
    assert [seat["name"] for seat in beto.do(game, "rematch")["seats"]] == ["Beto", "Cleo"]
    assert "rematch" not in ana.notices()


def test_the_host_replaces_the_invite(ana, beto, cleo):
    game = seat_everyone(ana, beto)
    assert beto.cannot(game, "invite") == "403 forbidden"
    [link] = Visitor.signed_in_as(ana).open_table(game).press("Replace the link").values("#invite")
    assert cleo.cannot(game, "join", invite=game["invite"]) == "404 not_found"
    assert cleo.do(game, "join", invite=f"{link.upper()}.")["you"]["seat"] == 2


def test_a_report_keeps_the_evidence_as_it_was(ana, beto, game):
    ana.say(game, "hello")
    rude = beto.say(game, "you stink")
    ana.say(game, "hey!")
    visitor = Visitor.signed_in_as(ana).open_table(game, "about").follow("Beto", within="details")
    form = visitor.fill("Send the report", about=str(rude["id"]), reason="Insults")
    visitor.send(*form).send(*form)
    beto.ok("PATCH", "/me/", {"name": "Angel"})
    evidence = Report.objects.get().evidence
    assert evidence["name"] == "Beto"
    assert [(line["text"], line["reported"]) for line in evidence["talk"]] == [
        ("hello", False),
        ("you stink", True),
        ("hey!", False),
    ]


def test_leaving_escapes_no_report_but_a_stranger_cannot_be_reported(ana, beto, cleo):
    game = seat_everyone(ana, beto)
    mine = ana.say(game, "hi")
    beto.do(game, "resign")
    ana.do(game, "reports", player=beto.id, about="name", reason="Rude")
    for wrong, outcome in (
        ({"player": cleo.id, "about": "name"}, "404 not_found"),
        ({"player": ana.id, "about": "name"}, "400 invalid"),
        ({"player": beto.id, "about": "message", "message": mine["id"]}, "400 invalid"),
    ):
        assert ana.cannot(game, "reports", reason="Rude", **wrong) == outcome


@pytest.mark.parametrize("twin", ["Ana", "ana", "Ána", "\u0410n\u0430", "Ana\u3164"])
def test_two_anas_are_told_apart_whatever_the_seating(ana, twin):
    other = Api.guest(twin)
    game = seat_everyone(ana, other)
    game = ana.do(game, "seats/order", version=game["version"], order=[1, 0])
    assert [seat["unique_name"] for seat in game["seats"]] == [f"(2) {twin}", "Ana"]
    other.say(game, "hi")
    assert Visitor.signed_in_as(ana).open_table(game).text(".said b") == f"(2) {twin}"


def test_a_person_named_like_a_bot_is_told_apart_from_it(ana):
    game = ana.do(ana.create(), "bots", level="normal")
    name = game["seats"][1]["name"]
    assert Api.guest(name).join(game)["seats"][2]["unique_name"] == f"(2) {name}"


@pytest.mark.parametrize(
    "name",
    [
        "Admin",
        "ADM1N",
        "Admin\u3164",
        "DudoAdmin",
        "Mod Ana",
        "Dudo staff",
        "Moderadora",
        "M\u043ederator_2",
        "Puma (bot)",
        "🤖 Puma",
        "Stand-in",
    ],
)
def test_nobody_can_pose_as_staff_or_a_bot(ana, name):
    assert ana.refused("PATCH", "/me/", {"name": name}) == "400 invalid"
    assert Api().refused("POST", "/guests/", {"name": name}) == "400 invalid"
    assert "moderator or a bot" in Visitor().open("/new/").press(
        "Create table", player_name=name
    ).text(".error")


@pytest.mark.parametrize(
    "name", ["Botero", "Stafford", "Badminton", "Modesto", "Dudo fan", "Talbot"]
)
def test_ordinary_names_are_not_mistaken_for_that(db, name):
    assert Api.guest(name).name == name
