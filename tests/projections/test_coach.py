import pytest

from games.bots import coach
from games.web.views import replay
from tests.support.api import at, play_out, start_game
from tests.support.dice import deal_cups
from tests.support.pages import Visitor


def rash_bid(ana, beto, his_cup):
    """Ana bids seven sixes, holding two."""
    game = start_game(ana, beto)
    deal_cups(game, "22366", his_cup)
    ana.move(game, "7x6")
    beto.move(game, "dudo")
    beto.do(game, "resign")
    return game, ana.get(at(game, "coach"))


def test_the_coach_judges_the_decision_and_not_the_luck(ana, beto):
    (_, lucky), (_, unlucky) = (rash_bid(ana, beto, cup) for cup in ("66666", "22334"))
    assert lucky["dice"][1] != unlucky["dice"][1]
    assert lucky["moments"] == unlucky["moments"] == [lucky["remarks"][0]]
    assert lucky["remarks"][0]["chance"] == pytest.approx(1 / 3**5)
    assert lucky["remarks"][0]["cost"] > 0.5


def test_the_replay_says_it_in_plain_words_with_a_chart(ana, beto):
    game, _ = rash_bid(ana, beto, "22334")
    visitor = Visitor.signed_in_as(ana).open_table(game).follow("Replay and coach")
    assert visitor.text(".moment").startswith(
        "Round 1 · Ana: seven sixes. From that cup, the bid was <1% likely to be true. "
        "The expert would have bluffed with three fives, hoping to be believed."
    )
    assert "Chance of winning given away: about" in visitor.text(".moment")
    assert visitor.text(".remark").endswith(
        "0% likely to be true. The expert agrees: the call is right 100% of the time."
    )
    assert ana.get(at(game, "coach"))["moments"][0]["text"] in visitor.text(".moment")
    assert len(visitor.page.select(".chart polyline")) == 2


def test_it_names_the_call_that_was_missed_and_how_often_that_is_right(ana, beto):
    game = start_game(ana, beto)
    deal_cups(game, "22366", "22334")
    ana.move(game, "7x6")
    beto.move(game, "8x6")
    ana.move(game, "dudo")
    beto.do(game, "resign")
    remark = ana.get(at(game, "coach"))["remarks"][1]
    assert "The expert would have said Dudo, which is right 100% of the time." in remark["text"]


@pytest.mark.parametrize("preset", ["dudo", "strict", "fixed_face", "no_wilds"])
def test_it_is_silent_until_the_end_and_then_has_a_word_for_every_move(ana, beto, cleo, preset):
    game = start_game(ana, beto, cleo, preset=preset, rules={"dice": 3})
    ana.move(game, "2x3")
    beto.move(game, "calza")
    assert ana.refused("GET", at(game, "coach")) == "409 wrong_status"
    assert not Visitor.signed_in_as(ana).open_table(game, "replay").page.select(".coach, .remark")
    play_out(game, [ana, beto, cleo])
    moves = [each["seq"] for each in ana.events(game) if each["type"] in ("bid", "reveal")]
    assert [each["seq"] for each in ana.get(at(game, "coach"))["remarks"]] == moves


def test_the_coach_works_only_when_asked_a_stretch_at_a_time_and_once(ana, beto, monkeypatch):
    game = play_out(start_game(ana, beto, rules={"dice": 2}), [ana, beto])
    judged, judge = [], coach.remark_on
    monkeypatch.setattr(coach, "remark_on", lambda each: judged.append(each) or judge(each))
    monkeypatch.setattr(replay, "STUDY_SECONDS", 0)
    visitor = Visitor.signed_in_as(ana).open_table(game, "replay")
    assert judged == []
    visitor.follow("Ask the coach")
    assert (visitor.values("progress"), visitor.response["Refresh"]) == (["1"], "0")
    assert Visitor.signed_in_as(beto).open(visitor.address).values("progress") == ["2"]
    remarks = ana.get(at(game, "coach"))["remarks"]
    assert visitor.open(visitor.address).page.select(".remark")
    assert len(judged) == len(remarks)
