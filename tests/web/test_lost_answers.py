"""The server acted, and its answer was lost with its cookies. Any way of trying again is safe."""

import json
from copy import deepcopy

import pytest

from games.accounts.models import Browser, Player
from games.models import Club, Game, Handover, Seat
from tests.support.api import play_out
from tests.support.clubs import make_club
from tests.support.pages import Visitor

NAME = {"player_name": "Eva"}


def lose_the_answer(visitor, form):
    cookies = deepcopy(visitor.client.cookies)
    answer = visitor.client.post(*form)
    visitor.client.cookies = cookies
    return answer.url


@pytest.fixture(params=["table", "seat", "bots", "club", "member", "claim"])
def errand(request, ana, beto):
    """A page, its button, what is typed, and the rows of which it makes one."""
    match request.param:
        case "table":
            return "/new/", "Create table", NAME, Game.objects
        case "seat":
            game = ana.create(max_players=2, starts_when_full=True)
            return f"/join/{game['invite']}", "Take a seat", NAME, Seat.objects
        case "bots":
            return "/bots/", "Play two bots", {}, Game.objects
        case "club":
            return "/clubs/new/", "Create club", NAME | {"name": "Primos"}, Club.objects
    club = make_club(ana, beto)
    if request.param == "member":
        return f"/club/{club['invite']}", "Join the club", NAME, Club.objects.get().members
    page = f"/c/{club['id']}/claim/?invite={club['invite']}"
    return page, "Ask for my place back", {"member": beto.id}, Handover.objects


@pytest.mark.parametrize("retry", ["send again", "open its address", "go back"])
def test_a_newcomer_who_tries_again_arrives_and_has_acted_once(wait, stranger, errand, retry):
    page, button, typed, rows = errand
    before = (rows.count(), Player.objects.count(), Browser.objects.count())
    form = stranger.open(page).fill(button, **typed)
    meant = lose_the_answer(stranger, form)
    wait(minutes=5)
    if retry == "send again":
        stranger.send(*form)
    elif retry == "open its address":
        stranger.open(form[0])
    elif stranger.open(page).address == page:
        stranger.press(button)
    # The step that offers notices leads on to the club.
    assert stranger.address in (meant, meant.partition("next=")[2].replace("%2F", "/"))
    assert stranger.status == 200
    after = (rows.count(), Player.objects.count(), Browser.objects.count())
    assert after == tuple(each + 1 for each in before)


def test_once_i_have_reached_my_table_the_form_makes_another(anas):
    first = lose_the_answer(anas, anas.open("/new/").fill("Create table"))
    assert anas.open("/new/").address == first
    assert anas.text(".toast") == "That had gone through, so here it is."
    assert anas.open("/new/").press("Create table").address != first


def test_the_form_is_a_form_again_after_an_hour_or_for_another_bot(wait, anas):
    lose_the_answer(anas, anas.open("/new/").fill("Create table"))
    wait(minutes=61)
    assert anas.open("/new/").address == "/new/"
    address, fields = anas.open("/bots/").fill("Play two bots")
    first = lose_the_answer(anas, (address, fields))
    assert anas.send(address, fields | {"level": "hard"}).address != first


def test_trying_a_rematch_again_leads_to_it(ana, beto, anas, game):
    form = anas.open_table(play_out(game, [ana, beto])).fill("Rematch")
    meant = lose_the_answer(anas, form)
    assert anas.open(form[0]).address == anas.send(*form).address == meant
    assert Game.objects.count() == 2


@pytest.mark.parametrize("since", ["the session was used", "a day has passed"])
def test_the_forms_cookie_then_signs_nobody_in(wait, stranger, since):
    form = stranger.open("/new/").fill("Create table", **NAME)
    other = Visitor()
    other.client.cookies = deepcopy(stranger.client.cookies)
    if since == "a day has passed":
        lose_the_answer(stranger, form)
        wait(hours=25)
    else:
        stranger.send(*form)
    assert other.open("/account/").address.startswith("/account/sign-in/")
    other.send(*form)
    assert Player.objects.count() == 2


def test_a_transfer_code_whose_answer_was_lost_works_from_a_fresh_form(wait, ana, stranger):
    code = ana.ok("POST", "/me/transfer-code/")["code"]
    lose_the_answer(stranger, stranger.open("/account/sign-in/").fill("Sign in", code=code))
    wait(minutes=3)
    assert stranger.open("/account/sign-in/").press("Sign in", code=code).text("h1") == "My games"


def test_a_guest_keeps_their_seats_until_the_answer_to_signing_in_arrives(ana, betos, game):
    code = ana.ok("POST", "/me/recovery-code/")["code"]
    form = betos.open("/account/sign-in/").fill("Sign in", code=code)
    lose_the_answer(betos, form)
    assert betos.open_table(game).text("#seats .me b") == "Beto"
    old = Visitor()
    old.client.cookies = deepcopy(betos.client.cookies)
    assert betos.send(*form).address.startswith("/account/merge/")
    assert old.open_table(game).status == 404


def test_a_page_is_told_which_of_its_forms_were_handled_and_how(anas, betos, game):
    def handled(visitor):
        headers = {"HX-Request": "true", "Dudo-In-Doubt": "played stale lost"}
        answer = visitor.client.get(f"/t/{game['id']}/", headers=headers)
        return json.loads(answer.get("HX-Trigger", "{}")).get("dudo:handled", {}).get("forms")

    anas.open_table(game)
    for name, move in (("played", "2x2"), ("stale", "3x3")):
        headers = {"HX-Request": "true", "Dudo-Sending": name}
        anas.client.post(*anas.fill("Make this bid", move=move), headers=headers)
    refusal = "The table had moved on, so that was not played. Here it is now."
    assert handled(anas) == {"played": "", "stale": refusal}
    assert handled(betos) is None
