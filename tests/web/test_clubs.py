"""A club's pages, and life in a group chat, with no JavaScript."""

from urllib.parse import parse_qs, urlsplit

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts.models import Player
from games.models import Member, Season, Standing
from tests.support.api import Api, play_out, start_game
from tests.support.clubs import (
    answer,
    claim,
    confirm,
    join,
    of,
    play_the_leg,
    start_season,
    tables_of,
)
from tests.support.dice import everything_stored, load_cups
from tests.support.pages import Visitor


def link_of(club):
    return f"/club/{club['invite']}"


def shared(visitor, label):
    """The sentence and the link that the button would send."""
    [*_, button] = (each for each in visitor.page.select("a.tell") if label in each.text)
    return parse_qs(urlsplit(button["href"]).query)["text"][0].rsplit(" ", 1)


def test_from_the_front_page_to_the_first_leg(wait):
    ana = Visitor().open("/").follow("Start a club")
    ana.press("Create club", name="Los Pérez", player_name="Ana")
    sentence, link = shared(ana, "Share the link")
    assert sentence == "Join our Dudo club, Los Pérez."
    assert "needs two members" in ana.follow("Start a season").press("Start the season").text(
        ".error"
    )

    beto = Visitor().open(f"{link}).").press("Join the club", player_name="Beto")
    assert beto.text("h1") == "How shall we tell you when it is your turn?"
    assert beto.follow("Not now").text("h1") == "Los Pérez"
    assert "days in all" in ana.open(link).follow("Start a season").text("#outlook")
    usual = ana.text("#outlook")
    assert ana.press("How long", legs="8").text("#outlook") != usual
    assert (
        ana.press("Start the season").text(".game b.clip")
        == "Leg 1, table 1 · season 1 · Los Pérez"
    )
    assert "Leg 1 of 8" in beto.open(link).text()
    assert beto.follow("Leg 1, table 1").page.select(".my-dice .die")


def test_the_question_offers_what_will_work_here(ana, settings):
    def offered(**headers):
        visitor.client.defaults |= headers
        return visitor.open("/notices/start/").text("main h2")

    visitor = Visitor.signed_in_as(ana)
    assert offered() == "In your family's chat ntfy"
    settings.MAIL_IS_SET_UP, settings.SECURE_PROXY_SSL_HEADER = True, ("HTTP_X_SCHEME", "https")
    assert offered(HTTP_X_SCHEME="https") == "Push Email In your family's chat ntfy"
    assert offered(HTTP_USER_AGENT="iPhone").startswith("Push Put Dudo on your home screen Email")


def test_an_icon_that_was_added_with_a_code_still_opens_the_site(ana):
    assert Visitor.signed_in_as(ana).open("/start/?code=SPENT").text("h1") == "My games"


def test_ntfy_is_proved_with_a_test(wait, ana, chats):
    visitor = Visitor.signed_in_as(ana).open("/notices/start/?next=/rules/")
    assert visitor.values("#topic") == visitor.open(visitor.address).values("#topic")
    visitor.press("I have subscribed", address=chats.at("ntfy")["address"])
    assert "One is waiting" in visitor.text("#results")
    wait(seconds=0)
    assert chats.said.startswith("This is a test.")
    assert "The last one was sent" in visitor.open(visitor.address).text("#results")
    assert visitor.follow("It arrived").address == "/rules/"


def test_thats_me_from_a_new_phone(club, ana, beto, wait):
    phone = Visitor().open(link_of(club)).follow("That's me")
    code = phone.press("Ask for my place", member=beto.id).text(".claim-code")
    assert "It needs an organiser." in phone.text()
    organiser = Visitor.signed_in_as(ana).open(link_of(club)).follow("says that they are Beto")
    assert code not in organiser.text()
    assert "six digits" in organiser.press("Yes, it is them", code="12").text(".error")
    assert organiser.values("[name=code]") == ["12"]
    assert "the place passes" in organiser.press("Yes, it is them", code=code).text()
    Visitor.signed_in_as(beto).follow("says that they are you").press("Yes: Let them")
    assert phone.open(link_of(club)).address == f"/c/{club['id']}/"
    assert len(ana.get(of(club))["members"]) == 3


def test_until_the_deal_both_phones_are_told_where_the_seat_is_going(club, ana, beto):
    start_season(ana, club, rules={"dice": 5})
    [game], phone = tables_of(ana, club), Api.guest("Beto")
    confirm(asked := claim(phone, club, beto), ana)
    answer(beto, asked, "agree")
    old = Visitor.signed_in_as(beto)
    for shown in (old.text("main"), old.open_table(game).text("#hand")):
        assert "has passed on" in shown
        assert "I'm back" not in shown
    assert (
        "You are watching" in Visitor.signed_in_as(phone).follow("comes to you at the next").text()
    )


def test_after_an_objection_the_organiser_is_shown_the_way_on(club, ana, beto):
    Visitor().open(link_of(club)).follow("That's me").press("Ask for my place", member=beto.id)
    Visitor.signed_in_as(beto).follow("says that they are you").press("No, leave it")
    organiser = Visitor.signed_in_as(ana).open("/notices/").follow("The old phone said no")
    organiser.press("Yes: Remove from the club")
    assert beto.refused("GET", of(club)) == "404 not_found"


def test_only_an_invitation_carries_the_clubs_link(club, ana, beto, cleo, wait):
    people = [ana, beto, cleo, dora := Api.guest("Dora")]
    join(dora, club)
    start_season(ana, club, legs=1, table_size=2)
    watched = next(game for game in tables_of(ana, club) if game["you"] is None)
    waiting = beto.ok("POST", of(club, "tables"), {})
    play_the_leg(club, people)
    wait(seconds=0)
    for visitor in (Visitor.signed_in_as(ana), Visitor()):
        links = [shared(visitor.open(link_of(club)), "the standings")[1]]
        visitor.open(f"/t/{watched['id']}/?invite={club['invite']}")
        links += [shared(visitor, label)[1] for label in ("this reveal", "who won")]
        for link in links:
            stranger = Visitor().open(link)
            assert stranger.status == 200
            assert club["invite"] not in link + str(stranger.page)
    key, eva = club["watch_key"], Api.guest("Eva")
    assert eva.get(f"{of(club, 'seasons', 1)}?invite={key}")["champions"]
    assert Visitor().open(f"/club/{key}").status == 404
    watcher = Visitor().open(f"/c/{club['id']}/?invite={key}")
    assert watcher.address == f"/c/{club['id']}/seasons/1/?invite={key}"
    assert eva.refused("GET", f"{of(club)}?invite={key}") == "404 not_found"
    assert eva.refused("POST", of(club, "join"), {"invite": key}) == "404 not_found"
    assert eva.cannot(waiting, "join", invite=key) == "404 not_found"
    ana.ok("POST", of(club, "invite"))
    assert Visitor().open(links[0]).status == 404


def test_a_member_opens_a_casual_table_and_another_sits_down(club, ana, beto):
    Visitor.signed_in_as(ana).follow("Los Pérez").follow("Open a casual").press("Create table")
    guest = Visitor.signed_in_as(beto).follow("Los Pérez").follow("Ana's table")
    assert "Beto" in guest.press("Take a seat").text(".chairs")
    outsider = Visitor().open(link_of(club)).follow("Ana's table")
    assert "Dora" in outsider.press("Take a seat", player_name="Dora").text(".chairs")


def test_every_ready_sentence_has_a_link_that_works_for_a_stranger(club, ana, beto, cleo, wait):
    game = start_game(ana, beto, name="A & B's", rules={"dice": 1})
    load_cups(game, "3", "4")
    ana.move(game, "1x3")
    visitor = Visitor.signed_in_as(ana)
    told = [shared(visitor.open_table(game), "summary")]
    beto.move(game, "dudo")
    told += [shared(visitor.open_table(game), each) for each in ("this reveal", "who won")]
    start_season(ana, club)
    play_the_leg(club, [ana, beto, cleo])
    wait(seconds=0)
    standings, link = shared(visitor.open(link_of(club)), "the standings")
    assert [sentence for sentence, _ in told] == [
        "A & B's: Waiting for Beto.\nDice: Ana 1, Beto 1.",
        "Beto calls Dudo on one three. 1 three. Beto doubted and loses a die.",
        "Ana won at A & B's.",
    ]
    assert standings.startswith("Los Pérez, season 1 so far: 1. ")
    assert {Visitor().open(each).status for _, each in [*told, ("", link)]} == {200}


def previewed(address):
    robot = Visitor().open(address)
    tags = {tag["property"][3:]: tag["content"] for tag in robot.page.select("[property^='og:']")}
    picture = b"".join(robot.client.get(tags["image"]).streaming_content)
    assert picture.startswith(b"\x89PNG")
    return tags["title"], urlsplit(tags["image"]).path.rpartition("/")[2]


def test_a_preview_is_in_the_hosts_language_and_changes_nothing(club, ana, beto):
    ana.ok("PATCH", "/me/", {"language": "es"})
    waiting, over = ana.create(name='"Uno" <b>'), start_game(ana, beto, name="Dos")
    beto.do(over, "resign")
    before = everything_stored()
    assert [
        previewed(link_of(club)),
        previewed(f"/join/{waiting['invite']}"),
        previewed(f"/t/{over['id']}/?invite={over['invite']}"),
    ] == [
        ("Únete a nuestro club de Dudo, Los Pérez.", "club-es.png"),
        ('Ven a jugar Dudo en "Uno" <b>.', "table-es.png"),
        ("Ana ganó en Dos.", "result-es.png"),
    ]
    assert everything_stored() == before
    for private in (f"/c/{club['id']}/", f"/t/{over['id']}/"):
        assert not Visitor().open(private).page.select("[property]")


def test_an_old_invite_leads_on_to_the_rematch_unless_its_link_was_replaced(ana, beto):
    first = game = start_game(ana, beto, rules={"dice": 1})
    for players in ([ana, beto], [ana]):
        play_out(game, [ana, beto])
        [*_, game] = [each.do(game, "rematch") for each in players]
    assert Visitor().open(f"/join/{first['invite']}").address == f"/join/{game['invite']}"
    assert beto.get(f"/invites/{first['invite']}/?onward=true")["id"] == game["id"]
    assert beto.get(f"/invites/{first['invite']}/")["id"] == first["id"]
    replaced = ana.do(game, "invite")["invite"]
    assert replaced not in Visitor().open(f"/join/{first['invite']}").address


def grow(club, members, seasons):
    people = Player.objects.bulk_create(Player(name=f"Player {n}") for n in range(members))
    places = Member.objects.bulk_create(Member(club_id=club["id"], player=each) for each in people)
    for number in range(1, seasons + 1):
        over = {"status": "finished", "is_due": False, "ended_at": timezone.now()}
        season = Season.objects.create(
            club_id=club["id"], number=number, legs=1, table_size=6, terms={}, **over
        )
        Standing.objects.create(
            season=season, member=places[number % members], place=1, is_champion=True
        )


@pytest.mark.parametrize(("members", "seasons"), [(4, 1), (197, 49)])
def test_the_clubs_page_makes_the_same_queries_at_any_size(club, ana, members, seasons):
    grow(club, members, seasons)
    start_season(ana, club)
    visitor = Visitor.signed_in_as(ana)
    with CaptureQueriesContext(connection) as made:
        visitor.open(f"/c/{club['id']}/")
    assert len(made) == 31
    assert visitor.values(".game", "href")[0] == next(
        f"/t/{game['id']}/" for game in tables_of(ana, club, seasons + 1) if game["you"]
    )


def test_the_new_phones_page_follows_its_claim(club, ana, beto):
    new_phone = Api.guest("Beto again")
    asked = claim(new_phone, club, beto)
    page = Visitor.signed_in_as(new_phone).open("/handovers/")
    assert page.poll().status_code == 204
    confirm(asked, ana)
    assert page.poll()["HX-Redirect"] == "/handovers/"
