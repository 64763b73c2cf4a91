"""The cups round the table, the reveal, and ten in one room."""

from datetime import datetime

import pytest
from django.utils import timezone

from games.engine.rules import MAX_PLAYERS, MIN_PLAYERS
from games.web.presenters.ring import spots
from tests.support.api import Api, at, in_turn, play_out, start_game
from tests.support.at_once import cups_of, deal_at_once
from tests.support.clubs import make_club, start_season, tables_of
from tests.support.dice import deal_cups
from tests.support.outbox import send_what_is_due
from tests.support.pages import Visitor
from tests.support.smtp import add_address

pytestmark = pytest.mark.usefixtures("wait")
LIVE = {"clock": {"turn_seconds": 30}}


@pytest.fixture
def ten(db):
    return [Api.guest(name) for name in "ABCDEFGHIJ"]


def seconds_left(player, game):
    deadline = datetime.fromisoformat(player.see(game)["round"]["deadline"])
    return (deadline - timezone.now()).total_seconds()


@pytest.mark.parametrize("players", range(MIN_PLAYERS, MAX_PLAYERS + 1))
def test_everyone_has_a_spot_of_their_own_and_mine_is_nearest(players):
    for me in range(players):
        placed = spots(range(players), me)
        assert len(set(placed.values())) == players
        assert placed[me] in ("x3 y3", "x4 y3")


def test_it_shows_each_last_bid_whose_turn_it_is_and_who_follows(ana, beto, cleo):
    game = start_game(ana, beto, cleo)
    for player, bid in ((ana, "2x2"), (beto, "3x4"), (cleo, "4x4"), (ana, "4x6")):
        player.move(game, bid)
    page = Visitor.signed_in_as(ana).open_table(game)
    assert page.values("#seats .last", "aria-label") == ["four sixes", "three fours", "four fours"]
    assert (page.text(".standing h2"), page.text(".up b")) == ("Ana: four sixes", "Beto")
    assert [each.text for each in page.page.select("#seats small")] == ["you", "", "next"]


@pytest.mark.parametrize(
    ("bid", "call", "feat"),
    [
        ("4x2", "dudo", "Spot on!"),
        ("4x2", "calza", "A perfect Calza!"),
        ("2x5", "dudo", "A pure bluff, and it stood!"),
        ("3x2", "dudo", ""),
        ("3x2", "calza", ""),
        ("5x5", "dudo", ""),
    ],
)
def test_a_feat_is_cheered(ana, beto, game, bid, call, feat):
    deal_cups(game, "22334", "12556")
    ana.move(game, bid)
    beto.move(game, call)
    assert Visitor.signed_in_as(beto).open_table(game).text(".feat") == feat


def test_the_matching_dice_light_in_turn_and_a_link_dismisses_them_without_scripts(ana, beto, game):
    deal_cups(game, "22334", "12556")
    ana.move(game, "5x2")
    page = Visitor.signed_in_as(beto).open_table(game)
    page.loads_pages_whole = False
    page.press("Call Dudo")
    assert [each[-1] for each in page.values(".hit", "class")] == [
        f"units-{n}" for n in (1, 2, 3, 4)
    ]
    assert (page.text(".running"), page.text(".stake")) == ("0 1 2 3 4", "-1")
    assert page.page.select(".lifting")
    assert not page.follow("Continue").page.select(".lifting")


def test_a_player_who_is_out_is_told_how_and_where(ana, beto, cleo):
    game = start_game(ana, beto, cleo, rules={"dice": 1})
    deal_cups(game, "2", "3", "4")
    ana.move(game, "3x6")
    beto.move(game, "dudo")
    page = Visitor.signed_in_as(ana).open_table(game)
    assert page.text(".gone-out p") == (
        "Beto calls Dudo on three sixes. 0 sixes. Ana bid too high and loses a die. "
        "Your place: 3 of 3."
    )
    assert page.follow("New table").status == 200


def test_the_title_counts_the_cups_at_every_table(ana, beto, game):
    week = deal_at_once(ana, beto)
    cups = 1 + len(cups_of(ana, week))
    page = Visitor.signed_in_as(ana)
    assert page.text("title") == f"({cups}) My games · Dudo"
    assert page.open_table(game).text("title").startswith(f"({cups}) Your turn")
    assert page.client.get("/cups/").json() == {"cups": cups}


def test_a_live_clock_waits_for_the_reveal_even_after_a_quick_reply(wait, ana, beto):
    game = start_game(ana, beto, **LIVE)
    assert seconds_left(ana, game) == 30
    ana.move(game, "10x1")
    beto.move(game, "dudo")
    assert seconds_left(ana, game) == 40
    wait(seconds=4)
    ana.move(game, "2x2")
    assert seconds_left(ana, game) == 36
    wait(seconds=7)
    beto.move(game, "3x2")
    assert seconds_left(ana, game) == 30


def test_a_live_table_mails_only_a_turn_that_is_off_screen_and_in_seconds(wait, smtp, ana, beto):
    add_address(beto, "beto@example.org", smtp, deliver=send_what_is_due)
    game, sent = start_game(ana, beto, **LIVE), len(smtp.messages)
    page = Visitor.signed_in_as(beto).open_table(game)
    ana.move(game, "2x2")
    assert "Until" not in Visitor.signed_in_as(ana).open_table(game).text("#hand")
    wait(seconds=25)
    assert ("final_warning" in beto.notices(), len(smtp.messages)) == (True, sent)
    beto.ok("DELETE", at(game, "looking"))
    wait(seconds=0)
    assert "Move within 5 s." in smtp.messages[-1].get_body(("plain",)).get_content()
    assert page.poll().status_code == 200


def test_ten_play_a_game_to_its_export_and_the_default_stays_six(ten):
    assert ten[0].create()["max_players"] == 6
    assert ten[0].refused("POST", "/games/", {"max_players": 11}) == "400 invalid"
    game = start_game(*ten, max_players=10, rules={"dice": 1})
    assert sorted(seat["place"] for seat in play_out(game, ten)["seats"]) == list(range(1, 11))
    assert len(ten[0].get(at(game, "export"))["seats"]) == 10


def test_fifty_dice_can_be_bid_planned_and_worked_out(ten):
    game = start_game(*ten, max_players=10)
    assert "16x4" in Visitor.signed_in_as(ten[0]).open_table(game).values("[name=move]")
    plan = {"round": 1, "style": "normal", "claim": 3}
    assert ten[1].ok("PUT", at(game, "plan"), plan)["you"]["plan"]["raise_up_to"]["3"] > 12
    assert ten[0].move(game, "50x6")["round"]["bids"]
    odds = Visitor().open("/odds/?dice=fifty&cup=12345&quantity=treinta y uno&face=6")
    assert odds.text(".figures dd").startswith("<1%")


def test_a_season_seats_ten_at_one_table(ten):
    club = make_club(*ten)
    start_season(ten[0], club, table_size=10)
    assert [len(game["seats"]) for game in tables_of(ten[0], club, 1)] == [10]


def test_nine_bots_of_one_level_have_names_of_their_own_and_finish_a_game(wait, ana):
    game = ana.create(max_players=10, rules={"dice": 1})
    for _ in range(9):
        ana.do(game, "bots", level="expert")
    assert len({seat["name"] for seat in ana.do(game, "start")["seats"]}) == 10
    ana.do(game, "resign")
    wait(seconds=1)
    assert ana.see(game)["status"] == "finished"


def test_a_table_of_ten_has_an_estimate(ana):
    assert Visitor().open("/new/").page.select(".estimate.for-10")
    lengths = ana.get("/paces/")["results"][0]["estimated_seconds"]
    assert lengths["10"] > lengths["6"]


def test_my_own_seat_says_so_when_i_am_next(ten):
    game = start_game(*ten[:3])
    mover, follower, last = in_turn(game, ten[:3])
    tags = [
        Visitor.signed_in_as(each).open_table(game).text("#seats .me small")
        for each in (mover, follower, last)
    ]
    assert tags == ["you", "you're next", "you"]
