"""A place passes to its owner's new phone and to nobody else. No cup is seen twice."""

from datetime import timedelta

import pytest
from django.core.management import call_command

from games.actions.clubs import claims
from games.actions.upkeep import clock, housekeeping
from tests.support.api import Api, at, play_out, start_game
from tests.support.clubs import (
    answer,
    cannot_answer,
    claim,
    confirm,
    join,
    make_club,
    of,
    play_the_leg,
    points_of,
    season_of,
    seated_at,
    start_season,
    status_of,
    tables_of,
    to_the_next_deal,
)

NOT_THERE = "404 not_found"


@pytest.fixture
def leg(club, ana, beto):
    start_season(ana, club, preset="dudo", rules={"dice": 5}, clock={"turn_seconds": 7 * 86400})
    [game] = tables_of(ana, club)
    beto.ok("PUT", at(game, "notes"), {"notes": "Ana bluffs"})
    return game


def exact_points(member, club):
    return {line["player"]: line["exact_points"] for line in season_of(member, club)["standings"]}


def takes_over(taker, club, holder, *witnesses):
    asked = claim(taker, club, holder)
    confirm(asked, *witnesses)
    assert answer(holder, asked, "agree")["status"] == "passed"


def test_the_place_passes_a_day_later_and_the_seat_at_the_next_deal(
    club, leg, ana, beto, cleo, new_phone, wait
):
    elsewhere = start_game(cleo, ana)
    asked = claim(new_phone, club, beto)
    assert claim(new_phone, club, beto) == asked
    assert (ana.notices()[-1], beto.notices()[-1]) == ("claim", "claimed")
    assert confirm(asked, ana) == confirm(asked, ana)
    wait(hours=23, minutes=59)
    assert new_phone.refused("GET", of(club)) == NOT_THERE
    wait(minutes=1)
    assert new_phone.get(of(club))["you"]
    assert new_phone.see(leg)["you"] is None
    assert new_phone.refused("GET", at(elsewhere)) == NOT_THERE

    to_the_next_deal(wait, leg, [ana, cleo, new_phone])
    assert len(new_phone.see(leg)["you"]["dice"]) >= 4
    assert new_phone.get(at(leg, "notes"))["notes"] == ""
    [told] = cleo.events(leg, "seat_passed")
    assert (told["player"], told["former"], told["round"]) == (new_phone.id, beto.id, 2)
    assert beto.refused("GET", at(leg)) == beto.refused("GET", of(club)) == NOT_THERE
    assert "passed_on" in beto.notices()
    assert cannot_answer(beto, asked, "take_back") == "400 invalid"
    assert cannot_answer(beto, asked, "decline") == "409 wrong_status"

    takes_over(beto, club, new_phone, ana)
    to_the_next_deal(wait, leg, [ana, cleo, new_phone, beto])
    assert beto.get(at(leg, "notes"))["notes"] == "Ana bluffs"
    assert not beto.get(of(club))["you"]["organiser"]
    play_out(leg, seated_at(ana.see(leg), [ana, beto, cleo]))
    call_command("check_games")


def test_from_one_to_a_second_to_a_third_before_a_deal(club, leg, ana, beto, cleo, new_phone, wait):
    takes_over(new_phone, club, beto, ana)
    takes_over(third := Api.guest("Beto"), club, new_phone, ana)
    to_the_next_deal(wait, leg, [ana, cleo])
    assert third.see(leg)["you"]["dice"]
    assert new_phone.refused("GET", at(leg)) == NOT_THERE


def test_there_and_back_before_a_deal_the_seat_never_moves(
    club, leg, ana, beto, cleo, new_phone, wait
):
    takes_over(new_phone, club, beto, ana)
    takes_over(beto, club, new_phone, ana)
    assert not any(seat["away"] for seat in beto.see(leg)["seats"])
    to_the_next_deal(wait, leg, [ana, beto, cleo])
    assert ana.events(leg, "seat_passed") == []


@pytest.mark.parametrize("parting", ["is deleted", "is banned"])
def test_the_old_phone_cannot_throw_the_game(
    club, leg, ana, beto, cleo, new_phone, wait, mod, parting
):
    takes_over(new_phone, club, beto, ana)
    assert beto.cannot(leg, "resign") == beto.cannot(leg, "back") == "403 forbidden"
    beto.ok("POST", "/me/back/")
    beto.ok("DELETE", "/me/") if parting == "is deleted" else mod.sanction(beto, "ban")
    to_the_next_deal(wait, leg, [ana, cleo])
    assert len(new_phone.see(leg)["you"]["dice"]) >= 4


def test_only_the_claimant_sees_the_code_and_it_tells_two_claims_apart(
    club, ana, beto, cleo, new_phone, wait
):
    real, false = claim(new_phone, club, beto), claim(impostor := Api.guest("Beto"), club, beto)
    for member in (ana, beto, cleo):
        assert [each["code"] for each in member.get("/handovers/")["results"]] == [None, None]
    wrong = next(code for code in ("111111", "222222", "333333") if code not in str([real, false]))
    for more in ({}, {"code": "12"}, {"code": wrong}):
        assert cannot_answer(ana, real, "confirm", **more) == "400 invalid"
    assert cannot_answer(impostor, false, "confirm", code=false["code"]) == "409 wrong_status"
    typed = f" {real['code'][:3]}-{real['code'][3:]}. "
    assert answer(ana, false, "confirm", code=typed)["id"] == real["id"]
    wait(days=1)
    assert (status_of(new_phone, real), status_of(impostor, false)) == ("passed", "declined")


def test_codes_cannot_be_guessed(club, ana, beto, new_phone):
    asked = claim(new_phone, club, beto)
    guess = f"{(int(asked['code']) + 1) % 10**6:06}"
    for _ in range(10):
        cannot_answer(ana, asked, "confirm", code=guess)
    assert cannot_answer(ana, asked, "confirm", code=asked["code"]) == "429 rate_limited"


def test_an_organiser_needs_a_second_who_has_finished_a_game(played, ana, beto, cleo, new_phone):
    join(puppet := Api.guest("Puppet"), played)
    asked = claim(new_phone, played, beto)
    assert confirm(asked, ana)["needs"] == {"organiser": False, "members": 1}
    for unfit in (puppet, beto):
        assert cannot_answer(unfit, asked, "confirm", code=asked["code"]) == "409 wrong_status"
    assert answer(beto, asked, "agree")["status"] == "open"
    assert confirm(asked, cleo)["status"] == "passed"


def test_two_members_let_the_only_organiser_back_with_role_title_and_feed(
    played, ana, beto, cleo, chats, wait
):
    ana.ok("POST", of(played, "feeds"), chats.at("ntfy"))
    before, asked = points_of(ana, played), claim(phone := Api.guest("Ana"), played, ana)
    assert not confirm(asked, beto)["confirmed"]
    assert confirm(asked, cleo)["confirmed"]
    wait(days=1)
    assert [each["player"] for each in phone.get(of(played))["members"] if each["organiser"]] == [
        phone.id
    ]
    assert points_of(phone, played) == before
    ana.ok("DELETE", "/me/")
    assert len(phone.get(of(played, "feeds"))["results"]) == 1


def test_the_only_member_must_type_the_code_on_the_old_phone(wait, ana, new_phone):
    asked = claim(new_phone, make_club(ana), ana)
    wait(days=3)
    assert cannot_answer(ana, asked, "agree") == "409 wrong_status"
    assert confirm(asked, ana)["status"] == "passed"


@pytest.mark.parametrize("comes_home_early", [False, True])
def test_it_waits_until_a_day_after_the_holders_holiday(
    club, ana, beto, new_phone, wait, comes_home_early
):
    beto.ok("PUT", "/me/holiday/", {"days": 14 if comes_home_early else 7})
    confirm(asked := claim(new_phone, club, beto), ana)
    wait(days=7)
    beto.ok("DELETE", "/me/holiday/")
    wait(hours=23)
    assert status_of(new_phone, asked) == "open"
    wait(hours=1)
    assert status_of(new_phone, asked) == "passed"


def test_an_outage_takes_nothing_from_the_day_to_object(
    club, ana, beto, new_phone, wait, time_machine
):
    confirm(asked := claim(new_phone, club, beto), ana)
    wait(hours=1)
    time_machine.shift(timedelta(days=2))
    claims.sweep()
    clock.sweep()
    wait(hours=22)
    assert status_of(new_phone, asked) == "open"
    wait(hours=1)
    assert status_of(new_phone, asked) == "passed"


def test_only_a_welcome_outsider_claims_and_joining_withdraws_it(
    club, ana, beto, cleo, new_phone, wait
):
    asking = {"invite": club["invite"], "player": beto.id}
    assert ana.refused("POST", of(club, "claims"), asking) == "403 forbidden"
    ana.ok("DELETE", of(club, "members", cleo.id))
    assert cleo.refused("POST", of(club, "claims"), asking) == "403 forbidden"
    confirm(asked := claim(new_phone, club, beto), ana)
    join(new_phone, club)
    wait(days=1)
    assert status_of(new_phone, asked) == "declined"
    assert beto.get(of(club))["you"]


@pytest.mark.parametrize("since", ["banned", "blocked", "deleted"])
def test_a_claimant_who_is_no_longer_welcome_gets_nothing(
    club, ana, beto, new_phone, wait, mod, since
):
    confirm(asked := claim(new_phone, club, beto), ana)
    {
        "banned": lambda: mod.sanction(new_phone, "ban"),
        "blocked": lambda: ana.ok("PUT", f"/me/blocks/{new_phone.id}/"),
        "deleted": lambda: new_phone.ok("DELETE", "/me/"),
    }[since]()
    wait(days=1)
    assert status_of(beto, asked) == "declined"


def test_one_that_nobody_confirms_lapses_or_ends_with_the_link(club, ana, beto, new_phone, wait):
    first = claim(new_phone, club, beto)
    wait(days=14, seconds=1)
    housekeeping.clean_up()
    second = claim(new_phone, club, beto)
    ana.ok("POST", of(club, "invite"))
    assert first["id"] != second["id"]
    assert status_of(new_phone, first) == status_of(new_phone, second) == "declined"


def test_what_was_won_in_a_place_taken_afresh_comes_along(club, ana, beto, cleo, new_phone, wait):
    start_season(ana, club, legs=3)
    join(new_phone, club)
    beto.ok("PUT", of(club, "sit-out"))
    for _ in range(2):
        play_the_leg(club, [ana, beto, cleo, new_phone])
        wait(seconds=0)
    before = exact_points(ana, club)
    new_phone.ok("POST", of(club, "leave"))
    takes_over(new_phone, club, beto, ana, cleo)
    assert exact_points(ana, club)[new_phone.id] == pytest.approx(
        before[beto.id] + before[new_phone.id]
    )
