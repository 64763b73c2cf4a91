"""An impostor cannot keep a place from its owner, and an organiser cannot take one alone."""

import pytest

from tests.support.api import Api, at
from tests.support.clubs import (
    answer,
    cannot_answer,
    claim,
    confirm,
    end_in_order,
    join,
    of,
    points_of,
    season_of,
    start_season,
    status_of,
    tables_of,
)


def test_an_impostor_who_objects_is_removed_and_has_no_second_veto(
    played, ana, beto, cleo, new_phone, wait
):
    before = points_of(ana, played)
    beto.ok("PUT", f"/me/blocks/{new_phone.id}/")
    confirm(asked := claim(new_phone, played, beto), ana, cleo)
    assert answer(beto, asked, "decline")["objected"]
    assert (ana.notices()[-1], new_phone.notices()[-1]) == ("claim_objected", "claim_declined")
    ana.ok("DELETE", of(played, "members", beto.id))
    confirm(again := claim(new_phone, played, beto), ana, cleo)
    assert cannot_answer(beto, again, "decline") == "409 wrong_status"
    wait(days=1)
    assert points_of(new_phone, played) == before
    assert beto.refused("POST", of(played, "join"), {"invite": played["invite"]}) == "403 forbidden"


@pytest.mark.parametrize("trick", ["merges away", "joins and merges in", "is deleted"])
def test_a_removed_phone_has_no_other_way_to_stop_it(
    played, ana, beto, cleo, new_phone, wait, trick
):
    before, other = points_of(ana, played), Api.guest("Zoe")
    ana.ok("DELETE", of(played, "members", beto.id))
    confirm(asked := claim(new_phone, played, beto), ana, cleo)
    if trick == "merges away":
        other.ok("POST", "/me/merge/", {"token": beto.token})
    elif trick == "joins and merges in":
        join(other, played)
        beto.ok("POST", "/me/merge/", {"token": other.token})
    else:
        beto.ok("DELETE", "/me/")
    wait(days=1)
    assert status_of(new_phone, asked) == "passed"
    assert points_of(ana, played) == before
    assert [each["name"] for each in ana.get(of(played))["members"]] == ["Ana", "Beto", "Cleo"]


def test_leaving_is_no_way_round_a_removal(played, ana, beto, cleo, new_phone, wait):
    beto.ok("POST", of(played, "leave"))
    confirm(asked := claim(new_phone, played, beto), ana, cleo)
    join(beto, played)
    answer(beto, asked, "decline")
    beto.ok("POST", of(played, "leave"))
    assert ana.notices()[-1] == "claim_objected"
    ana.ok("DELETE", of(played, "members", beto.id))
    assert beto.refused("POST", of(played, "join"), {"invite": played["invite"]}) == "403 forbidden"


@pytest.mark.parametrize("removes_the_holder", ["first", "once it is confirmed"])
def test_an_organiser_alone_cannot_take_the_place_of_someone_removed(
    played, ana, beto, cleo, new_phone, wait, removes_the_holder
):
    ana.ok("DELETE", of(played, "members", cleo.id))
    if removes_the_holder == "first":
        ana.ok("DELETE", of(played, "members", beto.id))
    confirm(asked := claim(new_phone, played, beto), ana)
    ana.ok("DELETE", of(played, "members", beto.id))
    wait(days=2)
    assert status_of(new_phone, asked) != "passed"


def test_with_the_only_organiser_locked_out_those_who_can_confirm_are_told(
    played, ana, beto, cleo, new_phone
):
    claim(new_phone, played, ana)
    assert [each.notices()[-1] for each in (ana, beto, cleo)] == ["claimed", "claim", "claim"]


def takes_over(taker, club, holder, organiser):
    confirm(asked := claim(taker, club, holder), organiser)
    answer(holder, asked, "agree")


@pytest.fixture
def table(club, ana):
    start_season(ana, club, legs=1, rules={"dice": 5})
    return tables_of(ana, club)[0]


def test_a_seat_stays_with_its_own_place_when_its_sitter_has_had_two(club, table, ana, beto, cleo):
    takes_over(Api.guest("First"), club, beto, ana)
    join(beto, club)
    takes_over(Api.guest("Second"), club, beto, ana)
    assert {seat["name"] for seat in cleo.do(table, "resign")["seats"]} == {"Ana", "Cleo", "First"}


def test_the_old_phone_has_no_say_though_the_new_holder_cannot_sit_twice(
    club, table, ana, beto, cleo
):
    cleo.ok("POST", of(club, "leave"))
    takes_over(cleo, club, beto, ana)
    assert beto.cannot(table, "resign") == "403 forbidden"


def test_a_plan_left_on_the_old_phone_counts_as_play(club, table, ana, beto, cleo, new_phone, wait):
    beto.ok("PUT", at(table, "plan"), {"round": 1})
    takes_over(new_phone, club, beto, ana)
    end_in_order(table, cleo, ana)
    wait(seconds=0)
    assert season_of(ana, club)["champions"] == [new_phone.id]
