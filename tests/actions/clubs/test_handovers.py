"""A place passes to a new phone, and an empty chair to someone else. No cup is seen twice."""

import pytest
from allauth.account.models import EmailAddress
from django.core.management import call_command

from games.actions.upkeep import housekeeping
from tests.support.api import Api, at, play_out, quick_move, start_game
from tests.support.clubs import join, of, season_of, seated_at, start_season, tables_of
from tests.support.staff import row_of


def claim(taker, club, member):
    return taker.ok("POST", of(club, "claims"), {"invite": club["invite"], "player": member.id})


def answer(player, handover, reply):
    return player.ok("POST", f"/handovers/{handover['id']}/answer/", {"answer": reply})


def cannot_answer(player, handover, reply):
    return player.refused("POST", f"/handovers/{handover['id']}/answer/", {"answer": reply})


def to_the_next_deal(wait, game, people):
    """Whoever holds the seat in turn plays it, unless the stand-in does."""
    watcher, by_id = people[0], {each.id: each for each in people}
    number = watcher.see(game)["round"]["number"]
    while (seen := watcher.see(game))["round"]["number"] == number:
        seat = seen["seats"][seen["round"]["turn"]]
        if seat["away"]:
            wait(seconds=0)
        else:
            mover = by_id[seat["player"]]
            mover.move(game, quick_move(mover.see(game)))


@pytest.fixture
def new_phone(db):
    return Api.guest("Beto")


@pytest.fixture
def leg(club, ana, beto, wait):
    """Beto has written a note, and has then not been seen for two days."""
    start_season(ana, club, preset="dudo", rules={"dice": 5}, clock={"turn_seconds": 7 * 86400})
    [game] = tables_of(ana, club)
    beto.ok("PUT", at(game, "notes"), {"notes": "Ana bluffs"})
    wait(days=2)
    return game


def test_the_place_passes_at_once_and_the_seat_at_the_next_deal(
    club, leg, ana, beto, cleo, new_phone, wait
):
    elsewhere = start_game(cleo, ana)
    asked = claim(new_phone, club, beto)
    assert claim(new_phone, club, beto) == asked
    assert ana.notices()[-1] == "claim"
    assert cannot_answer(new_phone, asked, "confirm") == "409 wrong_status"
    assert cannot_answer(cleo, asked, "confirm") == "404 not_found"
    assert answer(ana, asked, "confirm") == answer(ana, asked, "confirm")
    assert new_phone.id in [line["player"] for line in season_of(new_phone, club)["standings"]]
    assert new_phone.see(leg)["you"] is None
    assert new_phone.refused("GET", at(elsewhere)) == "404 not_found"

    to_the_next_deal(wait, leg, [ana, cleo, new_phone])
    assert len(new_phone.see(leg)["you"]["dice"]) >= 4
    assert new_phone.get(at(leg, "notes"))["notes"] == ""
    [told] = cleo.events(leg, "seat_passed")
    assert (told["player"], told["former"], told["round"]) == (new_phone.id, beto.id, 2)
    assert beto.refused("GET", at(leg)) == beto.refused("GET", of(club)) == "404 not_found"
    assert {"claimed", "passed_on"} <= set(beto.notices())

    answer(beto, asked, "take_back")
    assert (beto.see(leg)["you"], new_phone.refused("GET", of(club))) == (None, "404 not_found")
    to_the_next_deal(wait, leg, [ana, cleo, new_phone, beto])
    assert beto.get(at(leg, "notes"))["notes"] == "Ana bluffs"
    assert "taken_back" in new_phone.notices()
    play_out(leg, seated_at(ana.see(leg), [ana, beto, cleo]))
    call_command("check_games")


def test_taken_back_before_the_deal_the_seat_never_moves(
    club, leg, ana, beto, cleo, new_phone, wait
):
    asked = claim(new_phone, club, beto)
    answer(ana, asked, "confirm")
    answer(beto, asked, "take_back")
    to_the_next_deal(wait, leg, [ana, beto, cleo])
    assert beto.see(leg)["you"]["dice"]
    assert ana.events(leg, "seat_passed") == []


@pytest.mark.parametrize(
    ("reply", "status"), [("agree", "passed"), ("decline", "declined"), (None, "passed")]
)
def test_someone_who_was_just_here_is_not_replaced_without_a_say(
    club, ana, beto, new_phone, wait, reply, status
):
    asked = claim(new_phone, club, beto)
    assert answer(ana, asked, "confirm")["status"] == "open"
    wait(hours=24)
    housekeeping.clean_up()
    assert new_phone.refused("GET", of(club)) == "404 not_found"
    if reply:
        answer(beto, asked, reply)
    wait(hours=12)
    housekeeping.clean_up()
    assert new_phone.get("/handovers/")["results"][0]["status"] == status


def test_a_place_taken_afresh_by_mistake_makes_way(club, ana, beto, new_phone, wait):
    wait(days=2)
    join(new_phone, club)
    answer(ana, claim(new_phone, club, beto), "confirm")
    members = [(each["player"], each["name"]) for each in ana.get(of(club))["members"]]
    assert (len(members), members[1]) == (3, (new_phone.id, "Beto"))


def test_of_two_who_claim_one_place_only_the_first_gets_it(club, ana, beto, new_phone, wait):
    wait(days=2)
    first, second = (claim(each, club, beto) for each in (new_phone, Api.guest("Dora")))
    assert [answer(ana, each, "confirm")["status"] for each in (first, second)] == [
        "passed",
        "declined",
    ]


def test_a_second_organiser_cannot_confirm_their_own_claim(club, ana, beto, wait):
    wait(days=2)
    assert cannot_answer(ana, claim(ana, club, beto), "confirm") == "409 wrong_status"


@pytest.fixture
def empty_chair(wait, ana, beto, cleo):
    """A rated game, with Cleo away and her seat on offer."""
    for each in (ana, beto, cleo):
        EmailAddress.objects.create(user=row_of(each), email=f"{each.id}@x.org", verified=True)
    game = start_game(ana, beto, cleo, rated=True, clock={"turn_seconds": None})
    assert ana.cannot(game, "seats/offer", seat=2) == "400 invalid"
    ana.move(game, "1x2")
    version = beto.move(game, "2x2")["version"]
    wait(days=7)
    ana.do(game, "hand-over", version=version)
    return game, ana.do(game, "seats/offer", seat=2)


def accept(taker, offer):
    return taker.request("POST", f"/seat-offers/{offer['invite']}/accept/")


def test_an_empty_chair_goes_to_one_newcomer_and_the_game_is_no_longer_rated(
    empty_chair, ana, beto, wait
):
    (game, offer), dora = empty_chair, Api.guest("Dora")
    assert [accept(each, offer).status_code for each in (beto, dora, dora)] == [403, 200, 200]
    assert accept(Api.guest("Eva"), offer).status_code == 409
    assert dora.refused("GET", at(game)) == "404 not_found"
    to_the_next_deal(wait, game, [ana, beto, dora])
    seen = dora.see(game)
    assert (seen["you"]["seat"], seen["rated"], seen["seats"][2]["away"]) == (2, False, False)
    play_out(game, [ana, beto, dora])
    assert ana.get("/leaderboard/")["results"] == []


def test_a_player_who_comes_back_before_the_deal_keeps_their_seat(
    empty_chair, ana, beto, cleo, wait
):
    (game, offer), dora = empty_chair, Api.guest("Dora")
    accept(dora, offer)
    cleo.do(game, "back")
    to_the_next_deal(wait, game, [ana, beto, cleo])
    assert cleo.see(game)["rated"]
    assert dora.get("/handovers/")["results"][0]["status"] == "declined"
