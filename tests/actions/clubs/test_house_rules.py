"""A club's house rules, its weekly deal, and word of its casual tables."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from games.engine.rules import PRESETS
from games.values.paces import PACES
from games.values.weekly import next_deal
from tests.support.api import at
from tests.support.at_once import play_all
from tests.support.clubs import of, season_of, seated_at, tables_of
from tests.support.pages import Visitor


def set_rules(organiser, club, preset, **rules):
    return organiser.ok("PATCH", of(club), {"house_rules": {"preset": preset, "rules": rules}})


def test_every_table_of_a_club_begins_with_its_house_rules(club, ana, beto):
    set_rules(ana, club, "perudo", calza_penalty=2)
    house = PRESETS["perudo"].overridden({"calza_penalty": 2})
    assert beto.ok("POST", of(club, "tables"), {})["rules"] == house.to_json()
    assert beto.ok("POST", of(club, "tables"), {"preset": "dudo"})["preset"] == "dudo"
    ana.ok("POST", of(club, "seasons"), {"pace": "all_at_once"})
    [dealt] = tables_of(ana, club)
    assert (
        dealt["rules"].items()
        >= {"calza_penalty": 2, "open_on_aces": False, "at_once": True}.items()
    )
    page = Visitor.signed_in_as(beto).open(f"/c/{club['id']}/").follow("Open a casual table")
    page.press("Create table", pace="classic", name="From the page")
    [made] = [each for each in beto.get("/games/")["results"] if each["name"] == "From the page"]
    assert beto.see(made)["rules"] == house.to_json()


@pytest.mark.parametrize("preset", PRESETS)
def test_any_house_rules_go_with_any_pace(settings, club, ana, preset):
    settings.RATE_LIMITS = False
    set_rules(ana, club, preset)
    for name, pace in PACES.items():
        made = ana.ok("POST", of(club, "tables"), {"pace": name})
        assert made["rules"] == pace.rules(PRESETS[preset]).to_json()


def test_only_an_organiser_sets_them_and_not_what_a_pace_decides(club, ana, beto):
    assert beto.refused("PATCH", of(club), {"house_rules": {}}) == "403 forbidden"
    for wrong in ({"house_rules": {"rules": {"dice": 2}}}, {"time_zone": "Lima"}):
        assert ana.refused("PATCH", of(club), {"name": "New", **wrong}) == "400 invalid"
    assert ana.get(of(club))["name"] == club["name"]


def test_house_rules_that_stop_fitting_a_season_do_not_stop_it(wait, club, ana, beto, cleo):
    ana.ok("POST", of(club, "seasons"), {"legs": 2, "rules": {"rounds": 1}})
    set_rules(ana, club, "quick")
    [first] = tables_of(ana, club)
    play_all(first, seated_at(first, [ana, beto, cleo]))
    wait(seconds=1)
    assert season_of(ana, club)["leg"] == 2


def test_the_season_form_defaults_to_this_week_and_takes_rules(club, ana):
    page = Visitor.signed_in_as(ana).open(f"/c/{club['id']}/").follow("House rules")
    page.press("Save", preset="liars_dice", time_zone="America/Lima")
    page.open(f"/c/{club['id']}/seasons/").press("Start the season", preset="quick")
    assert "cannot lose by the gap" in page.text()
    page.press("Start the season", preset="", open_on_aces="False")
    rules = tables_of(ana, club)[0]["rules"]
    assert (rules["at_once"], rules["calza"], rules["open_on_aces"]) == (True, False, False)


def test_a_weekly_season_deals_on_its_day_and_hour_in_the_clubs_zone(wait, club, ana, beto, cleo):
    ana.ok("PATCH", of(club), {"time_zone": "America/Lima"})
    asked = {"pace": "all_at_once", "rules": {"rounds": 1}, "legs": 3, "weekday": 1, "hour": 9}
    season = ana.ok("POST", of(club, "seasons"), asked)
    assert (season["leg"], season["deals_at"]) == (0, "2027-01-05T14:00:00.000000Z")
    wait(hours=26)
    [first] = tables_of(ana, club)
    play_all(first, seated_at(first, [ana, beto, cleo]))
    wait(days=6)
    assert season_of(ana, club)["deals_at"] == "2027-01-12T14:00:00.000000Z"
    wait(days=1, minutes=1)
    assert season_of(ana, club)["leg"] == 2
    # Nobody plays the second leg, so its bell rings a minute after the next weekly hour.
    wait(days=7)
    assert season_of(ana, club)["status"] == "playing"
    for member in (ana, beto):
        member.ok("DELETE", of(club, "sit-out"))
    wait(seconds=1)
    assert season_of(ana, club)["leg"] == 3


def test_the_weekly_hour_follows_the_clocks_when_they_change():
    dealt = datetime(2027, 3, 21, 17, tzinfo=UTC)
    following = next_deal(6, 18, ZoneInfo("Europe/Madrid"), last_deal=dealt, now=dealt)
    assert following == datetime(2027, 3, 28, 16, tzinfo=UTC)


def test_members_hear_of_a_casual_table_unless_they_have_blocked_its_host(club, ana, beto, cleo):
    cleo.ok("PUT", f"/me/blocks/{beto.id}/")
    for _ in range(2):
        beto.ok("POST", of(club, "tables"), {}, headers={"Idempotency-Key": "once"})
    assert [each.notices() for each in (ana, beto, cleo)] == [["opened"], [], []]
    [notice] = ana.get("/notifications/")["results"]
    assert notice["text"] == "A table is open in your club: Beto's table"
    assert ana.get(at({"id": notice["game"]}))["status"] == "waiting"


def test_a_change_of_pace_keeps_the_house_rules(club, ana):
    set_rules(ana, club, "dudo", palifico="once")
    by_api, by_page = (ana.ok("POST", of(club, "tables"), {"pace": "all_at_once"}) for _ in "12")
    ana.ok("PATCH", at(by_api), {"pace": "classic"})
    Visitor.signed_in_as(ana).open_table(by_page, "settings").press("Save", pace="classic")
    assert [ana.see(each)["rules"]["palifico"] for each in (by_api, by_page)] == ["once"] * 2


def test_someone_whom_the_host_has_blocked_is_not_called_to_their_table(club, beto, cleo):
    beto.ok("PUT", f"/me/blocks/{cleo.id}/")
    beto.ok("POST", of(club, "tables"), {})
    assert cleo.notices() == []
