"""An empty chair goes to one newcomer, at a deal."""

import pytest
from allauth.account.models import EmailAddress

from tests.support.api import Api, at, play_out, start_game
from tests.support.clubs import answer, status_of, to_the_next_deal
from tests.support.staff import row_of


def deserted(wait, ana, beto, cleo, **settings):
    """Cleo is away."""
    game = start_game(ana, beto, cleo, clock={"turn_seconds": None}, **settings)
    ana.move(game, "1x2")
    version = beto.move(game, "2x2")["version"]
    wait(days=7)
    return ana.do(game, "hand-over", version=version)


@pytest.fixture
def empty_chair(wait, ana, beto, cleo):
    game = deserted(wait, ana, beto, cleo)
    assert ana.cannot(game, "seats/offer", seat=1) == "400 invalid"
    return game, ana.do(game, "seats/offer", seat=2)


def accept(taker, offer):
    return taker.request("POST", f"/seat-offers/{offer['invite']}/accept/")


def test_it_goes_to_one_newcomer(empty_chair, ana, beto, wait):
    (game, offer), dora = empty_chair, Api.guest("Dora")
    assert [accept(each, offer).status_code for each in (beto, dora, dora)] == [403, 200, 200]
    assert accept(Api.guest("Eva"), offer).status_code == 409
    assert dora.refused("GET", at(game)) == "404 not_found"
    to_the_next_deal(wait, game, [ana, beto, dora])
    seen = dora.see(game)
    assert (seen["you"]["seat"], seen["seats"][2]["away"]) == (2, False)
    assert status_of(dora, offer) == "passed"
    play_out(game, [ana, beto, dora])


def test_a_player_who_comes_back_before_the_deal_keeps_their_seat(
    empty_chair, ana, beto, cleo, wait
):
    (game, offer), dora = empty_chair, Api.guest("Dora")
    accept(dora, offer)
    cleo.do(game, "back")
    assert status_of(dora, offer) == "declined"
    to_the_next_deal(wait, game, [ana, beto, cleo])
    assert cleo.see(game)["you"]["dice"]


def test_it_ends_with_the_game(empty_chair, ana, beto):
    game, offer = empty_chair
    for each in (beto, ana):
        each.do(game, "resign")
    assert status_of(ana, offer) == "declined"
    assert accept(Api.guest("Dora"), offer).status_code == 409


def test_a_holidaymakers_chair_passes_only_if_they_agree(wait, ana, beto, cleo):
    game, dora = start_game(ana, beto, cleo, clock={"turn_seconds": 7 * 86400}), Api.guest("Dora")
    cleo.ok("PUT", "/me/holiday/", {"days": 14})
    wait(days=3)
    accept(dora, offer := ana.do(game, "seats/offer", seat=2))
    to_the_next_deal(wait, game, [ana, beto])
    assert status_of(dora, offer) == "open"
    answer(cleo, offer, "agree")
    to_the_next_deal(wait, game, [ana, beto])
    assert dora.see(game)["you"]["seat"] == 2


def test_no_chair_is_offered_at_a_rated_table(wait, ana, beto, cleo):
    for each in (ana, beto, cleo):
        EmailAddress.objects.create(user=row_of(each), email=f"{each.id}@x.org", verified=True)
    game = deserted(wait, ana, beto, cleo, rated=True)
    assert ana.cannot(game, "seats/offer", seat=2) == "409 wrong_status"
    assert ana.see(game)["rated"]
