"""What a program needs to pass the game on to people."""

from tests.support.api import play_out, start_game
from tests.support.pages import Visitor
from tests.support.schema import published


def test_every_event_has_a_sentence_and_a_link_that_opens(ana, beto):
    game = play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto])
    events = ana.events(game)
    assert [each["text"] for each in events[:3]] == [
        "A player sat down.",
        "A player sat down.",
        "Round 1. Ana opens.",
    ]
    assert all(each["text"] for each in events)
    for link in {each["link"] for each in events}:
        assert Visitor().open(f"{link}?invite={game['invite']}").status == 200


def test_notices_can_be_followed_from_the_last_one_seen(ana, beto):
    games = [start_game(ana, beto)["id"] for _ in range(3)]
    notices = ana.get("/notifications/")["results"][::-1]
    assert ana.get(f"/notifications/?after={notices[1]['id']}")["results"] == notices[2:]
    assert ana.get(f"/notifications/?after={notices[-1]['id']}")["results"] == []
    assert notices[-1]["link"].endswith(f"/t/{games[-1]}/")
    assert ana.refused("GET", "/notifications/?after=a&before=b") == "400 invalid"


def test_a_streams_payloads_are_in_the_schema():
    answer = published()["paths"]["/api/v1/me/stream/"]["get"]["responses"]["200"]
    events = answer["content"]["text/event-stream"]["x-events"]
    assert events.keys() == {"ready", "game", "chat", "plan", "notice"}
