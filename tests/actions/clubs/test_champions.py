"""A season crowns whoever earned it, whatever else happens in the club."""

import pytest

from games.actions.people import departures
from games.actions.upkeep import housekeeping
from games.models import Seat
from tests.support.api import Api, at, start_game
from tests.support.clubs import (
    end_in_order,
    join,
    make_club,
    of,
    play_the_leg,
    points_of,
    season_of,
    start_season,
    tables_of,
)


@pytest.fixture
def leg_ends(wait, ana):
    def ends(club, *losers):
        [game] = tables_of(ana, club)
        # A plan makes each of them someone who has played.
        Seat.objects.filter(game=game["id"]).update(plan_round=1)
        end_in_order(game, *losers)
        wait(seconds=0)

    return ends


def merge(guest, into):
    return into.ok("POST", "/me/merge/", {"token": guest.token})


def test_points_are_rounded_only_to_show_them(club, ana, beto, cleo, leg_ends):
    join(dora := Api.guest("Dora"), club)
    start_season(ana, club, legs=3)
    leg_ends(club, dora, cleo, beto)
    assert points_of(ana, club) == {"Ana": 100, "Beto": 67, "Cleo": 33, "Dora": 0}
    leg_ends(club, cleo, dora, beto)
    leg_ends(club, ana, dora, beto)
    over = season_of(ana, club)
    assert [(line["name"], line["exact_points"]) for line in over["standings"][:2]] == [
        ("Ana", 200),
        ("Beto", 200),
    ]
    assert over["champions"] == [ana.id]


@pytest.mark.parametrize("account_is", ["an outsider", "a latecomer", "one who left"])
def test_a_merge_brings_the_guests_points(club, ana, beto, cleo, leg_ends, account_is):
    account = Api.guest("Roberto")
    if account_is == "one who left":
        join(account, club)
        account.ok("POST", of(club, "leave"))
    start_season(ana, club, legs=2)
    leg_ends(club, ana, cleo)
    if account_is == "a latecomer":
        join(account, club)
    merge(beto, account)
    assert points_of(account, club) == {"Roberto": 100, "Cleo": 50, "Ana": 0}
    leg_ends(club, cleo, ana)
    assert season_of(account, club)["champions"] == [account.id]


def test_of_two_results_in_one_leg_the_better_counts(club, ana, beto, cleo, leg_ends):
    start_season(ana, club, legs=2)
    leg_ends(club, ana, cleo)
    merge(beto, cleo)
    assert points_of(ana, club) == {"Cleo": 100, "Ana": 0}


def test_a_merge_that_is_cut_off_costs_no_leg(club, ana, beto, cleo, leg_ends, monkeypatch):
    def die(*_):
        raise SystemExit

    account = Api.guest("Roberto")
    start_season(ana, club, legs=2)
    monkeypatch.setattr(departures, "move_the_rest", die)
    with pytest.raises(SystemExit):
        merge(beto, account)
    assert tables_of(account, club)[0]["you"]["dice"]
    leg_ends(club, ana, cleo)
    assert points_of(ana, club)["Roberto"] == 100
    assert tables_of(account, club)[0]["you"]["dice"]


@pytest.mark.parametrize("until", ["they are back", "someone joins", "a suspension runs out"])
def test_with_too_few_it_waits_and_then_goes_on(wait, ana, beto, cleo, leg_ends, mod, until):
    club = make_club(ana, beto)
    start_season(ana, club, legs=12)
    if is_suspended := until == "a suspension runs out":
        mod.sanction(beto, "suspend", days=30)
    else:
        beto.ok("PUT", of(club, "sit-out"))
    leg_ends(club, ana)
    wait(days=29)
    housekeeping.clean_up()
    wait(seconds=0)
    season = season_of(ana, club)
    assert (season["status"], season["leg"], season["champions"]) == ("playing", 1, [])
    assert (season["waiting"], season["waiting_for"]) == (True, [] if is_suspended else [beto.id])
    assert ana.notices().count("season_waits") == beto.notices().count("season_waits") == 1
    if is_suspended:
        wait(days=1)
        housekeeping.clean_up()
    else:
        beto.ok("DELETE", of(club, "sit-out")) if until == "they are back" else join(cleo, club)
    wait(seconds=0)
    assert (season_of(ana, club)["leg"], season_of(ana, club)["waiting"]) == (2, False)


def test_removing_the_leader_wins_nothing(club, ana, beto, cleo, leg_ends):
    start_season(ana, club, legs=2)
    leg_ends(club, cleo, ana)
    ana.ok("DELETE", of(club, "members", beto.id))
    assert season_of(ana, club)["standings"][0]["has_left"]
    leg_ends(club, ana, beto)
    assert points_of(ana, club) == {"Beto": 150, "Cleo": 100, "Ana": 50}
    assert [each["player"] for each in ana.get(of(club))["honour_roll"]] == [beto.id]


def test_the_stand_in_wins_no_title(wait, ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club, legs=1, rules={"dice": 5})
    [game] = tables_of(ana, club)
    ana.ok("PUT", at(game, "plan"), {"round": 1, "style": "bold"})
    while not any(move["stand_in"] for move in ana.events(game) if "stand_in" in move):
        wait(days=1)
    end_in_order(game, ana)
    wait(seconds=0)
    over = season_of(ana, club)
    assert [(line["name"], line["points"], line["never_came"]) for line in over["standings"]] == [
        ("Ana", 0, False),
        ("Beto", 100, True),
    ]
    assert over["champions"] == [ana.id]


@pytest.mark.parametrize(
    "clock",
    [
        {"turn_seconds": None, "round_seconds": None},
        {"turn_seconds": 3600, "on_timeout": "forfeit"},
        {"round_seconds": 86400},
    ],
)
def test_a_table_whose_players_have_vanished_ends_and_crowns_nobody(club, ana, wait, clock):
    start_season(ana, club, legs=1, renews=True, clock=clock)
    for _ in range(4):
        wait(days=7)
    over = season_of(ana, club)
    assert (over["status"], over["champions"]) == ("finished", [])
    assert (ana.get(of(club))["season"], ana.get(of(club))["honour_roll"]) == (1, [])


def test_a_season_that_renews_with_too_few_waits_for_its_first_leg(wait, ana, beto):
    club = make_club(ana, beto)
    start_season(ana, club, legs=1, renews=True)
    beto.ok("PUT", of(club, "sit-out"))
    play_the_leg(club, [ana, beto])
    wait(seconds=0)
    assert (season_of(ana, club, 2)["leg"], season_of(ana, club, 2)["waiting"]) == (0, True)
    beto.ok("DELETE", of(club, "sit-out"))
    wait(seconds=0)
    assert len(tables_of(ana, club, 2)) == 1


@pytest.mark.parametrize(("has_looked", "champions"), [(True, ["Cleo"]), (False, [])])
def test_resigning_is_not_playing_and_a_walkover_needs_someone_who_came(
    club, ana, beto, cleo, wait, has_looked, champions
):
    [table] = start_season(ana, club, legs=1)["tables"]
    if has_looked:
        cleo.see({"id": table["game"]})
    end_in_order({"id": table["game"]}, ana, beto)
    wait(seconds=0)
    assert [each["name"] for each in ana.get(of(club))["honour_roll"]] == champions


def test_a_merge_after_the_end_lists_one_person_once(club, ana, beto, cleo, leg_ends):
    start_season(ana, club, legs=1)
    leg_ends(club, cleo, ana)
    merge(beto, cleo)
    lines = season_of(ana, club)["standings"]
    assert [(line["place"], line["name"]) for line in lines] == [(1, "Cleo"), (2, "Ana")]


def test_a_merge_that_was_cut_off_follows_the_next_one(wait, ana, beto, monkeypatch):
    def die(*_):
        raise SystemExit

    game, middle, last = ana.do(start_game(ana, beto), "resign"), Api.guest("M"), Api.guest("Last")
    with monkeypatch.context() as dying:
        dying.setattr(departures, "move_the_rest", die)
        with pytest.raises(SystemExit):
            merge(beto, middle)
    merge(middle, last)
    wait(minutes=6)
    housekeeping.clean_up()
    assert last.see(game)["you"]["seat"] == 1
