"""Making, changing, listing and reading games."""

import pytest

from games.api.views import games as views
from games.engine.rules import PRESETS
from tests.support.api import at, play_out, seat_everyone, start_game


def test_a_table_made_with_no_body_has_the_defaults(ana):
    response = ana.request("POST", "/games/")
    game = response.json()
    assert (response.status_code, response["Location"]) == (201, f"/api/v1{at(game)}")
    assert game | {"id": "", "invite": "", "rules": {}} == {
        "id": "",
        "name": "Ana's table",
        "status": "waiting",
        "origin": "table",
        "version": 1,
        "last_seq": 1,
        "preset": "dudo",
        "rules": {},
        "starts_when_full": False,
        "ends_by": None,
        "clock": {
            "turn_seconds": 86400,
            "round_seconds": None,
            "game_seconds": None,
            "on_timeout": "stand_in",
        },
        "open_rounds": [],
        "visibility": "private",
        "max_players": 6,
        "host": 0,
        "invite": "",
        "seats": [
            {
                "seat": 0,
                "player": ana.id,
                "name": "Ana",
                "unique_name": "Ana",
                "emblem": ana.get("/me/")["emblem"],
                "bot": None,
                "program": False,
                "dice_count": 5,
                "away": False,
                "place": None,
                "matchsticks": None,
                "rounds_won": None,
                "resigned": False,
            }
        ],
        "round": None,
        "you": {"seat": 0, "dice": [], "legal": None, "hint": None, "plan": None, "muted": False},
        "club": None,
        "leg": None,
        "hints": True,
        "rated": False,
        "paused": None,
        "rematch": None,
        "last_reveal": None,
        "winner": None,
    }


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_can_be_played_to_its_end(ana, beto, cleo, preset):
    game = play_out(start_game(ana, beto, cleo, preset=preset), [ana, beto, cleo])
    assert (game["preset"], game["rules"]) == (preset, PRESETS[preset].to_json())
    assert sorted(seat["place"] for seat in game["seats"]) == [1, 2, 3]
    assert game["seats"][game["winner"]]["place"] == 1
    assert game["round"] is None


@pytest.mark.parametrize(
    ("overrides", "also"),
    [
        ({"dice": 3}, {}),
        ({"wilds": False}, {"ace_bids": "plain"}),
        ({"pika": True}, {"dudo_penalty": 2}),
    ],
)
def test_house_rules_override_a_preset_and_take_its_name_away(ana, overrides, also):
    game = ana.create(preset="perudo", rules=overrides)
    assert game["preset"] is None
    assert game["rules"] == PRESETS["perudo"].to_json() | overrides | also


def test_a_game_keeps_its_rules_when_their_preset_changes(ana, beto, monkeypatch):
    game = seat_everyone(ana, beto)
    monkeypatch.setitem(PRESETS, "dudo", PRESETS["strict"].overridden({"dice": 2}))
    assert ana.do(game, "start")["rules"] == game["rules"]


def test_changed_rules_are_told_to_those_seated_and_then_played(ana, beto):
    game = seat_everyone(ana, beto)
    changed = ana.ok("PATCH", at(game), {"rules": {"dice": 2}})
    assert changed["version"] == game["version"] + 1
    assert beto.notices() == ["rules_changed"]
    assert len(ana.do(game, "start")["you"]["dice"]) == 2


def test_a_patch_keeps_what_it_leaves_out(ana):
    game = ana.create(name="Sunday", rules={"dice": 2}, clock={"turn_seconds": None})
    changed = ana.ok("PATCH", at(game), {"clock": {"on_timeout": "forfeit"}})
    assert changed["clock"] == {
        "turn_seconds": None,
        "round_seconds": None,
        "game_seconds": None,
        "on_timeout": "forfeit",
    }
    assert [changed[key] for key in ("name", "rules", "version")] == ["Sunday", game["rules"], 1]


def test_a_table_cannot_shrink_below_those_seated(ana, beto, cleo):
    game = seat_everyone(ana, beto, cleo)
    assert ana.refused("PATCH", at(game), {"max_players": 2}) == "409 table_full"


def test_only_the_host_changes_settings_and_only_while_waiting(ana, beto):
    game = seat_everyone(ana, beto)
    assert beto.refused("PATCH", at(game), {"name": "Mine"}) == "403 forbidden"
    ana.do(game, "start")
    assert ana.refused("PATCH", at(game), {"name": "Late"}) == "409 wrong_status"


def test_a_private_game_looks_like_no_game_to_a_stranger(cleo, game):
    missing = cleo.request("GET", "/games/nosuchgame22/")
    for path in (at(game), at(game, "events"), at(game) + "?invite=wrong"):
        hidden = cleo.request("GET", path)
        assert (hidden.status_code, hidden.content) == (404, missing.content)


def as_watched(game):
    rounds = [each | {"you": None} for each in game["open_rounds"]]
    return game | {"you": None, "invite": None, "open_rounds": rounds}


def test_an_invite_shows_a_private_game_as_a_spectator_sees_it(cleo, game):
    seen = cleo.get(f"{at(game)}?invite={game['invite']}")
    assert seen == as_watched(game)
    assert cleo.get(f"{at(game, 'events')}?invite={game['invite']}")["results"]


def test_a_public_game_can_be_watched_but_not_without_a_token(ana, beto, cleo):
    game = start_game(ana, beto, visibility="public")
    assert cleo.see(game) == as_watched(game)
    cleo.token = None
    assert cleo.refused("GET", at(game)) == "401 not_authenticated"


def test_an_etag_holds_until_anything_in_the_answer_changes(ana, beto, game):
    held = {"If-None-Match": ana.request("GET", at(game))["ETag"]}
    assert ana.request("GET", at(game), headers=held).status_code == 304
    assert beto.request("GET", at(game), headers=held).status_code == 200
    beto.ok("PATCH", "/me/", {"name": "Alberto"})
    fresh = ana.request("GET", at(game), headers=held)
    assert (fresh.status_code, fresh.json()["version"]) == (200, game["version"])


def test_an_etag_survives_compression(ana, game):
    tag = ana.request("GET", at(game))["ETag"]
    assert ana.request("GET", at(game), headers={"If-None-Match": f"W/{tag}"}).status_code == 304


def test_my_games_lead_with_the_most_urgent_turn(ana, beto, cleo):
    untimed = start_game(ana, beto, clock={"turn_seconds": None})
    urgent = start_game(ana, beto, clock={"turn_seconds": 60})
    slow = start_game(ana, beto)
    theirs = start_game(beto, ana)
    waiting = ana.create()
    cleo.create()
    ids = [game["id"] for game in (urgent, slow, untimed, waiting, theirs)]
    assert [game["id"] for game in ana.get("/games/")["results"]] == ids
    assert [game["id"] for game in ana.get("/games/?turn=mine")["results"]] == ids[:3]


def test_a_long_list_of_games_is_paged(ana, monkeypatch):
    monkeypatch.setattr(views, "GAMES_PER_PAGE", 2)
    made = {ana.create()["id"] for _ in range(3)}
    first = ana.get("/games/")
    last = ana.get(first["next"])
    assert {game["id"] for game in first["results"] + last["results"]} == made
    assert last["next"] is None


def test_a_long_story_is_paged(ana, game, monkeypatch):
    whole = ana.events(game)
    monkeypatch.setattr(views, "EVENTS_PER_PAGE", 2)
    first = ana.get(at(game, "events"))
    assert first["results"] + ana.get(first["next"])["results"] == whole
    assert ana.get(at(game, "events") + "?after=2")["results"] == whole[2:]


def test_a_repeated_key_makes_one_table_for_each_player(ana, beto):
    key = {"Idempotency-Key": "first try"}
    made = [player.ok("POST", "/games/", {}, headers=key)["id"] for player in (ana, ana, beto)]
    assert made[0] == made[1] != made[2]
    assert ana.refused("POST", "/games/", {"name": "Other"}, headers=key) == "400 invalid"


def test_a_pace_sets_dice_and_clock_unless_they_are_sent_too(ana):
    for pace in ana.get("/paces/")["results"]:
        game = ana.create(pace=pace["id"])
        assert game["rules"]["dice"] == pace["dice"]
        assert game["clock"]["turn_seconds"] == pace["turn_seconds"]
        assert game["clock"]["round_seconds"] == pace["round_seconds"]
    game = ana.create(pace="evening", rules={"dice": 4}, clock={"turn_seconds": 30})
    assert (game["rules"]["dice"], game["clock"]["turn_seconds"]) == (4, 30)
