"""Table talk and private notes."""

import pytest

from games.plumbing import limits
from tests.support.api import at, seat_everyone, start_game


def heard(player, game, after=0):
    said = player.get(f"{at(game, 'chat')}?after={after}")["results"]
    return [(each["name"], each["text"]) for each in said]


def test_talk_reaches_the_table_and_leaves_the_game_alone(ana, beto, game):
    first = ana.say(game, "  hola \n qué   tal ")
    beto.say(game, "<b>bien</b>")
    assert heard(beto, game) == [("Ana", "hola qué tal"), ("Beto", "<b>bien</b>")]
    assert heard(ana, game, first["id"]) == [("Beto", "<b>bien</b>")]
    assert ana.see(game) == game


def test_a_taunt_is_read_in_each_players_language(ana, beto, game):
    beto.ok("PATCH", "/me/", {"language": "es"})
    ana.do(game, "chat", taunt="bluff")
    assert heard(ana, game) + heard(beto, game) == [
        ("Ana", "I smell a bluff"),
        ("Ana", "Huele a mentira"),
    ]


def test_there_is_talk_before_and_after_the_game(ana, beto):
    game = seat_everyone(ana, beto)
    beto.say(game, "ready")
    ana.do(game, "start")
    beto.do(game, "resign")
    beto.say(game, "gg")
    assert len(heard(ana, game)) == 2


def test_a_spectator_neither_hears_nor_speaks(ana, beto, cleo):
    game = start_game(ana, beto, visibility="public")
    for route in ("chat", "notes"):
        assert cleo.refused("GET", at(game, route)) == "403 forbidden"
    assert cleo.cannot(game, "chat", text="psst") == "403 forbidden"
    assert cleo.refused("PUT", at(game, "notes"), {"notes": "x"}) == "403 forbidden"


def test_a_repeated_key_says_it_once(ana, game):
    said = [
        ana.ok("POST", at(game, "chat"), {"text": "hi"}, headers={"Idempotency-Key": "k"})
        for _ in range(2)
    ]
    assert said[0] == said[1]
    assert len(heard(ana, game)) == 1


@pytest.mark.parametrize(
    "body",
    [
        {},
        {"text": " "},
        {"text": "\u200b"},
        {"text": "x" * 301},
        {"text": "\u202egg"},
        {"text": "hi", "taunt": "ouch"},
        {"taunt": "boo"},
    ],
    ids=lambda body: str(body)[:30],
)
def test_what_cannot_be_said_is_invalid(ana, game, body):
    assert ana.cannot(game, "chat", **body) == "400 invalid"
    assert heard(ana, game) == []


def test_a_flood_is_stopped(wait, ana, game):
    for _ in range(limits.MESSAGES.most):
        ana.say(game, "spam")
    assert ana.cannot(game, "chat", text="spam") == "429 rate_limited"


def test_notes_keep_their_lines_and_belong_to_one_player(ana, beto, game):
    ana.ok("PUT", at(game, "notes"), {"notes": "Beto:\r\n\tbluffs  on sixes"})
    assert ana.get(at(game, "notes")) == {"notes": "Beto:\n\tbluffs  on sixes"}
    assert beto.get(at(game, "notes")) == {"notes": ""}
    assert ana.refused("PUT", at(game, "notes"), {"notes": "x" * 2001}) == "400 invalid"
    assert ana.ok("PUT", at(game, "notes"), {"notes": ""}) == {"notes": ""}


def test_notes_from_two_tabs_keep_the_lines_of_both(ana, game):
    for written in ("Beto bluffs", "Beto bluffs\non fives"):
        ana.ok("PUT", at(game, "notes"), {"notes": written})
    second_tab = {"notes": "Beto bluffs\nand sulks", "base": "Beto bluffs"}
    kept = ana.ok("PUT", at(game, "notes"), second_tab)["notes"]
    assert kept.splitlines() == ["Beto bluffs", "and sulks", "on fives"]


def test_notes_written_after_a_rematch_was_offered_reach_it(ana, beto, game):
    ana.do(game, "resign")
    rematch = beto.do(game, "rematch")
    ana.ok("PUT", at(game, "notes"), {"notes": "Next time"})
    assert ana.get(at(rematch, "notes")) == {"notes": "Next time"}
