"""Playing whoever is waiting."""

import pytest

from tests.support.api import Api, at, quick_move
from tests.support.staff import Staff


def asking(player, pace="all_at_once"):
    answer = player.request("POST", "/lobby/play/", {"pace": pace})
    return answer.status_code, answer.json()["status"]


def test_the_first_waits_and_the_second_starts_the_game(ana, beto):
    assert [asking(ana), asking(ana), asking(beto)] == [
        (201, "waiting"),
        (200, "waiting"),
        (200, "playing"),
    ]
    game = ana.seek()
    assert game["id"] == beto.seek()["id"]
    assert (game["origin"], game["rules"]["at_once"], len(game["seats"])) == ("seek", True, 2)
    assert "begun" in ana.notices()
    ana.move(game, quick_move(game))
    assert asking(ana) == (201, "waiting")


def test_only_the_same_pace_is_paired_and_a_wait_is_in_no_lobby(ana, beto):
    assert asking(ana, "evening") == asking(beto) == (201, "waiting")
    assert beto.get("/lobby/")["results"] == []
    assert ana.refused("POST", "/lobby/play/", {"pace": "soon"}) == "400 invalid"
    assert ana.refused("PATCH", at(ana.seek("evening")), {"max_players": 3}) == "409 wrong_status"


@pytest.mark.parametrize("the_waiter_blocks", [True, False])
def test_a_block_keeps_two_apart_either_way(ana, beto, the_waiter_blocks):
    blocker, blocked = (ana, beto) if the_waiter_blocks else (beto, ana)
    blocker.ok("PUT", f"/me/blocks/{blocked.id}/")
    first = ana.seek()
    assert asking(beto) == (201, "waiting")
    assert Api.guest("Cleo").seek()["id"] == first["id"]


def test_programs_get_only_programs(ana):
    one, other = (Api.guest(name, program=True) for name in ("Uno", "Dos"))
    assert [asking(each)[1] for each in (one, ana, other)] == ["waiting", "waiting", "playing"]


@pytest.mark.parametrize("says_so", [True, False])
def test_nobody_is_paired_with_an_empty_chair(wait, ana, beto, says_so):
    left = ana.seek("evening")
    ana.ok("DELETE", at(left, "looking")) if says_so else wait(seconds=31)
    assert asking(beto, "evening") == (201, "waiting")
    assert (ana.see(left)["status"], ana.notices()) == ("cancelled", [])


def test_a_live_wait_outlasts_a_reload_but_not_a_leaving_or_ten_minutes(wait, ana):
    game = ana.seek("evening")
    ana.ok("DELETE", at(game, "looking"))
    for _ in range(29):
        assert ana.seek("evening")["id"] == game["id"]
        wait(seconds=20)
    ana.seek("evening")
    wait(seconds=21)
    assert ana.see(game)["status"] == "cancelled"
    game = ana.seek("evening")
    ana.ok("DELETE", at(game, "looking"))
    wait(seconds=11)
    assert ana.see(game)["status"] == "cancelled"


def test_a_slow_wait_ends_after_a_week_with_a_notice(wait, ana):
    game = ana.seek()
    wait(days=6)
    assert ana.see(game)["status"] == "waiting"
    wait(days=1, seconds=1)
    assert (ana.see(game)["status"], ana.notices()) == ("cancelled", ["unanswered"])


@pytest.mark.parametrize("how", ["holiday", "suspend", "ban", "deletion"])
def test_nobody_is_paired_with_someone_who_cannot_play(ana, beto, how):
    ana.seek()
    if how == "holiday":
        ana.ok("PUT", "/me/holiday/", {"days": 3})
        assert ana.refused("POST", "/lobby/play/", {"pace": "evening"}) == "409 wrong_status"
    elif how == "deletion":
        ana.ok("DELETE", "/me/")
    else:
        Staff.moderator("mod").sanction(ana, how, **({"days": 1} if how == "suspend" else {}))
    assert asking(beto) == (201, "waiting")


def test_a_holiday_ends_a_wait_as_its_page_says(ana):
    game = ana.seek()
    assert [each["effect"] for each in ana.get("/me/holiday/tables/")["results"]] == ["wait_ends"]
    ana.ok("PUT", "/me/holiday/", {"days": 3})
    assert ana.see(game)["status"] == "cancelled"


def test_a_wait_goes_with_a_merge_and_is_in_the_download(ana, beto):
    game = beto.seek()
    ana.ok("POST", "/me/merge/", {"token": beto.token})
    assert ana.seek()["id"] == game["id"]
    assert [each["id"] for each in ana.get("/me/data/")["games"]] == [game["id"]]


def test_who_is_around_counts_other_people_alone(wait, ana):
    Api.guest("Uno", program=True).seek("evening")
    ana.seek("evening")
    assert ana.get("/lobby/play/") == {"at_tables": 0, "this_week": 0}
    beto = Api.guest("Beto")
    beto.ok("PUT", at(beto.create(), "looking"))
    assert ana.get("/lobby/play/") == {"at_tables": 1, "this_week": 1}
    wait(days=8)
    assert ana.get("/lobby/play/") == {"at_tables": 0, "this_week": 0}


def test_a_public_table_leaves_the_lobby_while_its_host_is_gone(wait, ana, beto):
    def listed():
        return {each["id"] for each in beto.get("/lobby/")["results"]}

    live, slow = (ana.create(visibility="public", pace=pace) for pace in ("evening", "classic"))
    assert listed() == {live["id"], slow["id"]}
    wait(minutes=16)
    assert listed() == {slow["id"]}
    wait(days=8)
    assert listed() == set()
    ana.ok("PUT", at(live, "looking"))
    assert listed() == {live["id"], slow["id"]}
