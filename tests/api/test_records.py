"""Exports, the lobby and the odds hint."""

import pytest

from tests.support.api import at, facts, seat_everyone, start_game
from tests.support.dice import load_cups


def test_an_export_holds_the_whole_public_record_and_no_invite(ana, beto, game):
    ana.move(game, "2x3")
    beto.move(game, "dudo")
    export = ana.get(at(game, "export"))
    assert export == beto.get(at(game, "export"))
    assert (export["events"], export["rules"]) == (facts(ana.events(game)), game["rules"])
    assert game["invite"] not in repr(export)


def test_the_text_export_reads_as_a_story(ana, beto):
    game = start_game(ana, beto, name="Tom & <Jerry>", rules={"dice": 1})
    load_cups(game, "1", "5")
    ana.move(game, "2x5")
    beto.move(game, "dudo")
    text = ana.request("GET", at(game, "export/text")).text
    assert text.startswith("Tom & <Jerry>\nAna, Beto\n")
    assert text.endswith(
        "\nRound 1. Ana opens.\n"
        "  Ana: two fives\n"
        "  Beto calls Dudo on two fives\n"
        "    1          Ana\n"
        "    5          Beto\n"
        "  1 five + 1 ace = 2. Beto doubted and loses a die.\n"
        "  Beto is out.\n"
        "\nAna wins the game.\n"
    )


def test_the_lobby_lists_public_tables_with_room_or_in_play(ana, beto, cleo):
    def listed(query=""):
        return [each["name"] for each in cleo.get(f"/lobby/{query}")["results"]]

    ana.create(name="Private")
    ana.create(name="Open", visibility="public")
    seat_everyone(ana, beto, name="Full", visibility="public", max_players=2)
    start_game(ana, beto, name="Playing", visibility="public")
    ana.do(start_game(ana, beto, name="Over", visibility="public"), "resign")
    assert (listed(), listed("?status=playing")) == (["Open"], ["Playing"])


def test_the_hint_comes_from_my_own_cup(ana, beto):
    game = start_game(ana, beto, rules={"dice": 2})
    load_cups(game, "66", "14")
    assert ana.see(game)["you"]["hint"] is None
    ana.move(game, "3x4")
    assert beto.see(game)["you"]["hint"] == pytest.approx({"at_least": 5 / 9, "exactly": 4 / 9})
    assert ana.see(game)["you"]["hint"] == {"at_least": 0, "exactly": 0}


def test_a_table_can_switch_the_hint_off_and_says_so(ana, beto):
    game = seat_everyone(ana, beto)
    ana.ok("PATCH", at(game), {"hints": False})
    assert beto.notices() == ["rules_changed"]
    ana.do(game, "start")
    assert ana.move(game, "3x4")["you"]["hint"] is None
