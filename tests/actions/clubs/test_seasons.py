"""A season deals itself, and nobody can stall it."""

from concurrent.futures import ThreadPoolExecutor

import pytest
from django.db import connection

from games.actions.clubs import season_steps
from games.actions.rooms import dealing
from games.models import Season
from games.values.seasons import PARTS, parts_for
from tests.support.api import Api, at, play_on
from tests.support.clubs import (
    join,
    make_club,
    of,
    play_the_leg,
    season_of,
    seated_at,
    start_season,
    tables_of,
)


@pytest.fixture
def seven(wait, settings):
    settings.RATE_LIMITS = False
    people = [Api.guest(f"Player {number}") for number in range(7)]
    return make_club(*people), people


def names_dealt(member, club, number=1):
    return sorted(s["name"] for game in tables_of(member, club, number) for s in game["seats"])


def test_from_the_first_leg_to_a_champion(seven, wait):
    club, people = seven
    first = start_season(people[0], club, legs=2, table_size=4)
    assert (first["number"], first["status"], first["leg"]) == (1, "playing", 1)
    assert [len(game["seats"]) for game in tables_of(people[0], club)] == [4, 3]
    assert all(each.see({"id": t["game"]}) for each in people for t in first["tables"])
    earned = dict.fromkeys((each.id for each in people), 0)
    for _ in range(2):
        for game in play_the_leg(club, people):
            places = [seat["place"] for seat in game["seats"]]
            for seat in game["seats"]:
                earned[seat["player"]] += parts_for(seat["place"], places)
        wait(seconds=0)
    over = season_of(people[1], club)
    assert (over["status"], len(over["tables"])) == ("finished", 4)
    assert {
        line["player"]: round(line["exact_points"] * PARTS) for line in over["standings"]
    } == earned
    best = over["standings"][0]
    assert best["points"] == round(max(earned.values()) / PARTS)
    assert best["player"] in over["champions"]
    roll = people[1].get(of(club))["honour_roll"]
    assert [each["player"] for each in roll] == over["champions"]
    assert all(each.notices().count("season_over") == 1 for each in people)


def test_the_default_is_four_legs_of_one_week_and_terms_are_as_for_a_game(club, ana):
    assert ana.ok("POST", of(club, "seasons"), {})["legs"] == 4
    [game] = tables_of(ana, club)
    assert (game["rules"]["dice"], game["rules"]["loss"]) == (3, "gap")
    assert game["clock"]["round_seconds"] == 86400
    assert ana.refused("POST", of(club, "seasons"), {}) == "409 wrong_status"
    ana.ok("POST", of(club, "seasons", 1, "cancel"))
    assert ana.refused("POST", of(club, "seasons"), {"rules": {"dice": 9}}) == "400 invalid"
    ana.ok("POST", of(club, "seasons"), {"preset": "liars_dice"})
    assert tables_of(ana, club, 2)[0]["rules"] == ana.create(preset="liars_dice")["rules"]


def test_one_member_is_too_few(ana):
    assert ana.refused("POST", of(make_club(ana), "seasons"), {}) == "409 not_enough_players"


def test_a_latecomer_joins_at_the_next_leg_and_sitting_out_lasts_one(club, ana, beto, cleo, wait):
    people = [ana, beto, cleo, dora := Api.guest("Dora")]
    start_season(ana, club, legs=3)
    join(dora, club)
    beto.ok("PUT", of(club, "sit-out"))
    dealt = []
    for _ in range(3):
        dealt.append(names_dealt(ana, club))
        play_the_leg(club, people)
        wait(seconds=0)
    assert [" ".join(each) for each in dealt] == [
        "Ana Beto Cleo",
        "Ana Cleo Dora",
        "Ana Beto Cleo Dora",
    ]


def until_the_leg_ends(wait, club, present):
    leg = season_of(present[0], club)["leg"]
    for _ in range(60):
        for game in tables_of(present[0], club):
            here = [each for each in present if each.see(game)["you"]]
            while (
                here and not play_on(game, here) and any(p.see(game)["you"]["legal"] for p in here)
            ):
                pass
            if (seen := present[0].see(game))["round"]:
                for each in here:
                    each.request("PUT", at(game, "plan"), {"round": seen["round"]["number"]})
        wait(days=1)
        if (now := season_of(present[0], club))["leg"] > leg or now["status"] != "playing":
            return now
    raise AssertionError("The leg never ended")


@pytest.mark.parametrize(
    "clock",
    [
        {"round_seconds": 86400},
        {"turn_seconds": 86400},
        {"turn_seconds": 60, "on_timeout": "forfeit"},
    ],
)
def test_someone_who_never_comes_sits_out_until_they_return(club, ana, beto, cleo, wait, clock):
    start_season(ana, club, legs=3, clock=clock, rules={"dice": 3})
    until_the_leg_ends(wait, club, [ana, beto])
    assert names_dealt(ana, club) == ["Ana", "Beto"]
    assert "sitting_out" in cleo.notices()
    cleo.ok("POST", "/me/back/")
    until_the_leg_ends(wait, club, [ana, beto])
    assert names_dealt(ana, club) == ["Ana", "Beto", "Cleo"]


def test_a_holiday_does_not_pause_a_seasons_table_for_two(wait, ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club, legs=1, clock={"turn_seconds": 86400})
    beto.ok("PUT", "/me/holiday/", {"days": 30})
    assert tables_of(ana, club)[0]["paused"] is None
    assert until_the_leg_ends(wait, club, [ana])["status"] == "finished"


def test_with_everyone_gone_it_waits_and_stand_ins_play_no_more(club, ana, wait):
    start_season(ana, club, renews=True, rules={"dice": 3})
    for _ in range(20):
        wait(days=1)
    assert (season_of(ana, club)["leg"], season_of(ana, club)["waiting"]) == (1, True)


def test_stand_ins_do_not_play_season_after_season_while_everyone_is_on_holiday(
    club, ana, beto, cleo, wait
):
    for each in (ana, beto, cleo):
        each.ok("PUT", "/me/holiday/", {"days": 7})
    start_season(ana, club, legs=1, renews=True, clock={"turn_seconds": 86400})
    for _ in range(5):
        wait(seconds=0)
    assert (ana.get(of(club))["season"], season_of(ana, club)["status"]) == (1, "finished")


def test_a_ban_a_deletion_and_a_cancelled_table_stall_nothing(seven, wait, mod):
    club, people = seven
    start_season(people[0], club, legs=2, table_size=4)
    mine, other = sorted(tables_of(people[0], club), key=lambda game: game["you"] is None)
    banned, deleted, *rest = seated_at(other, people)
    mod.do("game", mine["id"], "cancel")
    mod.sanction(banned, "ban")
    deleted.ok("DELETE", "/me/")
    present = [each for each in people if each not in (banned, deleted)]
    while not play_on(other, rest):
        pass
    wait(seconds=0)
    season = season_of(people[0], club)
    assert season["leg"] == 2
    assert names_dealt(people[0], club) == [each.name for each in present]
    earned = {line["player"]: line["points"] for line in season["standings"]}
    assert {earned[seat["player"]] for seat in mine["seats"]} == {50}
    assert earned.keys() == {each.id for each in present}


def test_it_renews_itself_until_it_is_told_to_stop(club, ana, beto, cleo, wait):
    start_season(ana, club, legs=1, renews=True)
    for number in (1, 2):
        play_the_leg(club, [ana, beto, cleo], number)
        wait(seconds=0)
        wait(seconds=0)
        if number == 1:
            ana.ok("PATCH", of(club, "seasons", 2), {"renews": False})
    assert [each["season"] for each in ana.get(of(club))["honour_roll"]] == [2, 1]
    assert ana.refused("GET", of(club, "seasons", 3)) == "404 not_found"


def test_a_cancelled_season_has_no_champion_and_its_table_plays_on(club, ana, beto, cleo, wait):
    start_season(ana, club)
    ana.ok("POST", of(club, "seasons", 1, "cancel"))
    play_the_leg(club, [ana, beto, cleo])
    wait(seconds=0)
    season = season_of(ana, club)
    assert (season["status"], season["leg"], season["champions"]) == ("cancelled", 1, [])


def test_a_crash_between_two_tables_deals_each_once(seven, wait, monkeypatch):
    def deal_one_and_die(table):
        if table.game.table_number == 2:
            raise SystemExit
        deal(table)

    (club, people), deal = seven, dealing.deal
    start_season(people[0], club, table_size=3)
    play_the_leg(club, people)
    with monkeypatch.context() as dying:
        dying.setattr(dealing, "deal", deal_one_and_die)
        with pytest.raises(SystemExit):
            wait(seconds=0)
    assert len(tables_of(people[0], club)) == 1
    wait(seconds=0)
    assert names_dealt(people[0], club) == [each.name for each in people]
    assert sum(each["points"] for each in season_of(people[0], club)["standings"]) == 350


@pytest.mark.django_db(transaction=True)
def test_racing_workers_deal_the_next_leg_once(ana, beto, cleo):
    def advance(_):
        try:
            season_steps.advance(Season.objects.get().pk)
        finally:
            connection.close()

    people = [ana, beto, cleo, Api.guest("Dora")]
    club = make_club(*people)
    start_season(ana, club, table_size=2)
    play_the_leg(club, people)
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(advance, range(4)))
    season = season_of(ana, club)
    assert [table["leg"] for table in season["tables"]] == [1, 1, 2, 2]
    assert sum(each["points"] for each in season["standings"]) == 200


def test_a_member_who_watches_sees_no_cup_and_no_talk(seven):
    club, people = seven
    start_season(people[0], club, table_size=4)
    other = next(game for game in tables_of(people[0], club) if game["you"] is None)
    assert (other["invite"], other["leg"]) == (None, 1)
    assert people[0].refused("GET", at(other, "chat")) == "403 forbidden"
