import pytest

from tests.support.api import at, start_game


@pytest.fixture
def ended(ana, beto, cleo):
    """Cleo has won."""
    game = start_game(ana, beto, cleo, name="Sunday", rules={"dice": 2}, hints=False)
    ana.do(game, "resign")
    return beto.do(game, "resign")


def away(game):
    return [seat["name"] for seat in game["seats"] if seat["away"]]


def test_a_rematch_waits_for_everyone_and_then_starts_itself(wait, ana, beto, cleo, ended):
    again = beto.do(ended, "rematch")
    kept = ("name", "preset", "rules", "clock", "hints", "max_players", "visibility")
    assert [again[key] for key in kept] == [ended[key] for key in kept]
    assert (again["host"], away(again)) == (1, ["Ana", "Cleo"])
    assert (ana.notices()[-1], ana.see(ended)["rematch"]) == ("rematch", again["id"])
    wait(days=30)
    assert away(ana.do(ended, "rematch")) == ["Cleo"]
    started = cleo.do(again, "join")
    assert (started["id"], started["status"], away(started)) == (again["id"], "playing", [])
    assert beto.do(ended, "rematch")["id"] == again["id"]


def test_against_bots_it_starts_at_once(ana):
    game = ana.do(ana.do(ana.create(), "bots", level="expert"), "start")
    ana.do(game, "resign")
    again = ana.do(game, "rematch")
    assert (again["status"], again["seats"][1]["bot"]) == ("playing", "expert")


def test_the_host_can_start_without_those_who_never_came(ana, beto, cleo, ended):
    again = ana.do(ended, "rematch")
    assert ana.cannot(again, "start") == "409 not_enough_players"
    cleo.do(ended, "rematch")
    assert [seat["name"] for seat in ana.do(again, "start")["seats"]] == ["Ana", "Cleo"]
    assert beto.notices()[-1] == "removed"
    assert beto.cannot(ended, "rematch") == "409 wrong_status"


def test_after_one_declines_the_rest_can_still_play(ana, beto, cleo, ended):
    again = ana.do(ended, "rematch")
    beto.do(again, "resign")
    assert cleo.do(ended, "rematch")["status"] == "playing"


def test_it_starts_when_the_last_one_awaited_declines(ana, beto, cleo, ended):
    again = ana.do(ended, "rematch")
    beto.do(ended, "rematch")
    assert cleo.do(again, "resign")["status"] == "playing"


def test_a_host_left_alone_is_told(ana, beto, cleo, ended):
    again = ana.do(ended, "rematch")
    for player in (beto, cleo):
        player.do(again, "resign")
    assert (ana.see(again)["status"], ana.notices()[-1]) == ("waiting", "declined")


def test_whoever_declined_may_return_but_not_whoever_was_removed(ana, beto, cleo, ended):
    again = ana.do(ended, "rematch")
    ana.do(again, "seats/remove", version=again["version"], seat=1)
    cleo.do(again, "resign")
    assert beto.cannot(ended, "rematch") == "403 forbidden"
    assert cleo.do(ended, "rematch")["you"]


def test_an_offer_that_is_withdrawn_can_be_made_afresh(ana, beto, ended):
    first = ana.do(ended, "rematch")
    assert ana.do(first, "resign")["status"] == "cancelled"
    assert beto.do(ended, "rematch")["id"] != first["id"]


def test_only_a_player_of_a_finished_game_can_ask(ana, beto, cleo):
    game = start_game(ana, beto, visibility="public")
    assert ana.cannot(game, "rematch") == "409 wrong_status"
    ana.do(game, "resign")
    ana.do(game, "rematch")
    assert cleo.cannot(game, "rematch") == "403 forbidden"
    assert cleo.see(game)["rematch"] is None


def test_the_tally_and_my_notes_follow_the_group(ana, beto, cleo, ended):
    ana.ok("PUT", at(ended, "notes"), {"notes": "Cleo never bluffs"})
    game = ended
    for losers in ([ana, cleo], [ana, beto]):
        for player in (ana, beto, cleo):
            again = player.do(game, "rematch")
        game = again
        for loser in losers:
            loser.do(game, "resign")
    ana.do(start_game(ana, beto), "resign")
    tally = ana.get(at(game, "tally"))
    assert tally["games"] == 3
    assert [(s["name"], s["wins"]) for s in tally["scores"]] == [
        ("Cleo", 2),
        ("Beto", 1),
        ("Ana", 0),
    ]
    assert ana.get(at(game, "notes"))["notes"] == "Cleo never bluffs"
