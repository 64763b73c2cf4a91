"""A database that 0.2.0 wrote, with a club in each state that it got wrong."""

import json
import sys
import zipfile
from contextlib import ExitStack
from pathlib import Path

import pytest

from tests.stored.test_releases import AT_A_TIME
from tests.support.api import Api, at, play_on
from tests.support.clubs import points_of, season_of, tables_of
from tests.support.environment import POSTGRES_URL, ROOT
from tests.support.server import Server
from tests.support.services import empty_database
from tests.support.waiting import eventually

STORED = Path(__file__).parent / "0.2.0"
THEN = json.loads((STORED / "clubs.json").read_text())
CLUBS = {state: {"id": club_id} for state, club_id in THEN["clubs"].items()}


@pytest.fixture(scope="module")
def people(tmp_path_factory):
    folder = tmp_path_factory.mktemp("clubs")
    server = Server(folder, PYTHONPATH=ROOT)
    server.command = (sys.executable, "-c", AT_A_TIME.format(THEN["at"], True))
    with ExitStack() as stack:
        with zipfile.ZipFile(STORED / "clubs.zip") as backup:
            backup.extractall(folder / "data")
        if POSTGRES_URL:
            server.environment["DATABASE_URL"] = stack.enter_context(empty_database(POSTGRES_URL))
            server.manage("move_to_postgres").check_returncode()
        stack.callback(server.stop)
        server.start()
        found = {name: Api(server.send, each["token"]) for name, each in THEN["players"].items()}
        for name, player in found.items():
            player.id = THEN["players"][name]["id"]
        yield found
        assert "None is stuck" in server.manage("check_games").stdout


def test_a_title_that_rounding_gave_stays(people):
    ana, club = people["Ana"], CLUBS["crowned"]
    assert points_of(ana, club) == {"Beto": 201, "Ana": 200, "Cleo": 133, "Dora": 66}
    assert season_of(ana, club)["champions"] == [people["Beto"].id]


def test_a_season_in_play_is_made_exact(people):
    lines = season_of(people["Ana"], CLUBS["rounded"])["standings"]
    assert [(each["name"], each["exact_points"], each["wins"]) for each in lines] == [
        ("Ana", 200, 2),
        ("Beto", 200, 0),
        ("Cleo", 400 / 3, 1),
        ("Dora", 200 / 3, 0),
    ]


def test_points_that_a_merge_hid_come_back(people):
    assert points_of(people["Fito"], CLUBS["merged"]) == {"Fito": 100, "Cleo": 50, "Ana": 0}


def test_a_seasons_table_with_no_clock_gets_its_week(people):
    [game] = tables_of(people["Ana"], CLUBS["untimed"])
    assert game["round"]["deadline"].startswith("2027-01-11")


def test_an_open_claim_ends_and_its_claimant_is_told(people):
    hugo = people["Hugo"]
    assert [each["status"] for each in hugo.get("/handovers/")["results"]] == ["declined"]
    assert hugo.notices() == ["claim_declined"]


def plays_until_seated(newcomer, game, others):
    def is_seated():
        play_on(game, others)
        return newcomer.request("GET", at(game)).json().get("you")

    assert eventually(is_seated, seconds=30)["dice"]


def test_a_seat_that_was_being_taken_back_arrives_with_its_notes(people):
    [game], beto = tables_of(people["Ana"], CLUBS["claimed"]), people["Beto"]
    plays_until_seated(beto, game, [people[name] for name in ("Ana", "Cleo", "Dora")])
    assert beto.get(at(game, "notes"))["notes"] == "Ana bluffs"
    assert people["Gus"].notices()[-1] == "passed_on"


def test_a_chair_that_was_promised_passes(people):
    plays_until_seated(people["Ines"], {"id": THEN["chair"]}, [people["Ana"], people["Cleo"]])
