"""Challenges on the pages where two people can both think of one."""

import pytest

from tests.support.api import Api, play_out, start_game


@pytest.fixture
def met(ana, beto):
    return play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto])


def test_a_challenge_reaches_the_result_that_is_still_open(ana, beto, betos, met):
    assert "Challenge Ana" in betos.open_table(met).text(".result")
    game = ana.challenge(beto)
    assert f"/t/{game['id']}/" in betos.poll().text
    assert "Challenge Ana" not in betos.open_table(met).text(".result")
    betos.follow("Ana challenges you").press("Accept")
    assert ana.see(game)["status"] == "playing"
    assert "Challenge Ana" in betos.open_table(met).text(".result")


def test_whoever_is_about_to_cross_a_challenge_or_has_is_led_to_it(ana, beto, anas, betos, met):
    hers = ana.challenge(beto)
    assert not anas.open_table(hers).page.select(".challenged")
    form = betos.open(f"/players/{ana.id}/challenge/")
    assert form.values(".challenged", "href") == [f"/t/{hers['id']}/"]
    his = beto.challenge(ana)
    assert betos.open_table(his).values(".challenged", "href") == [f"/t/{hers['id']}/"]
    assert f"/t/{his['id']}/" in anas.poll().text


def test_nobody_is_offered_a_challenge_to_a_deleted_player(ana, beto, anas):
    three = [ana, beto, cleo := Api.guest("Cleo")]
    game = play_out(start_game(*three, rules={"dice": 1}), three)
    cleo.ok("DELETE", "/me/")
    assert anas.open_table(game).text("[href$='/challenge/']") == "Challenge Beto"


@pytest.mark.parametrize(("pace", "is_said"), [("evening", True), ("all_at_once", False)])
def test_a_live_challenge_says_that_its_clock_will_not_wait(ana, beto, anas, met, pace, is_said):
    room = anas.open_table(ana.challenge(beto, pace=pace)).text("#room")
    assert ("even if you have left" in room) is is_said


def test_two_challenges_to_the_same_game_make_one(ana, beto, anas, betos, met):
    anas.open(f"/players/{beto.id}/challenge/")
    betos.open(f"/players/{ana.id}/challenge/")
    anas.press("Send the challenge")
    form = betos.fill("Send the challenge")
    assert betos.send(*form).address == betos.send(*form).address == anas.address
    assert [each["status"] for each in ana.get("/games/")["results"]] == ["playing", "finished"]
