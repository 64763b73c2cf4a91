import pytest

from games.actions.upkeep.restoring import deal_afresh
from games.bots import coach
from games.models import Study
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
    assert "more games in 100." in visitor.text(".moment")
    assert visitor.text(".remark").endswith(
        "the bid was impossible. The expert agrees: Dudo is right 100% of the time. "
        "(From the solved tables.)"
    )
    assert ana.get(at(game, "coach"))["moments"][0]["text"] in visitor.text(".moment")
    assert len(visitor.page.select(".chart polyline")) == 2


def test_it_names_the_call_that_was_missed_and_how_safe_that_was(ana, beto):
    game = start_game(ana, beto)
    deal_cups(game, "22366", "22334")
    ana.move(game, "7x6")
    beto.move(game, "8x6")
    ana.move(game, "dudo")
    beto.do(game, "resign")
    remark = ana.get(at(game, "coach"))["remarks"][1]
    assert (
        "The expert would have said Dudo, with little or no risk of being wrong." in remark["text"]
    )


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


def test_it_says_when_a_resignation_ended_the_game_and_not_when_one_came_earlier(ana, beto, cleo):
    game, coached = rash_bid(ana, beto, "22334")
    assert coached["ending"] == "The game ended when Beto resigned."
    page = Visitor.signed_in_as(ana).open_table(game, "coach")
    assert page.text(".coach .ending") == coached["ending"]
    game = start_game(ana, beto, cleo, rules={"dice": 1})
    cleo.do(game, "resign")
    play_out(game, [ana, beto])
    assert ana.get(at(game, "coach"))["ending"] == ""


def test_a_game_lost_on_time_is_not_put_down_to_the_dice(wait, ana, beto):
    game = start_game(ana, beto, clock={"turn_seconds": 60, "on_timeout": "forfeit"})
    wait(minutes=2)
    assert Visitor.signed_in_as(beto).open_table(game, "coach").text(".coach p:not(.muted)") == (
        "The game ended when Ana ran out of time. The coach found no clear mistake by a person."
    )


def test_a_rivals_sure_loss_is_listed_beside_my_own_mistake(ana, beto):
    game = start_game(ana, beto)
    deal_cups(game, "22366", "22334")
    ana.move(game, "7x6")
    beto.move(game, "calza")
    beto.do(game, "resign")
    moments = ana.get(at(game, "coach"))["moments"]
    assert [(each["seat"], each["verdict"]) for each in moments] == [
        (0, "mistake"),
        (1, "sure_loss"),
    ]


def test_a_round_voided_by_a_restore_is_judged_by_its_own_cups_and_cost_nothing(ana, beto):
    game = start_game(ana, beto)
    deal_cups(game, "22366", "22334")
    ana.move(game, "7x6")
    deal_afresh()
    deal_cups(game, "22334", "22334")
    ana.move(game, "7x6")
    beto.move(game, "dudo")
    beto.do(game, "resign")
    void, real = ana.get(at(game, "coach"))["moments"]
    assert (void["chance"], real["chance"]) == (pytest.approx(1 / 3**5), 0)
    assert "In the end the round was void, so it cost nothing. (" in void["text"]
    assert (void["in_void_round"], real["in_void_round"]) == (True, False)


def test_a_study_as_0_2_0_stored_it_opens_at_once_in_todays_words(ana, beto):
    game = start_game(ana, beto)
    deal_cups(game, "22334", "22334")
    ana.move(game, "7x6")
    ana.do(game, "resign")
    [bid] = ana.events(game, "bid")
    stored = {"seq": bid["seq"], "round": 1, "seat": 0, "move": "7x6", "by_stand_in": False}
    stored |= {"chance": 0.0, "expert_move": "3x2", "cost": 0.9, "verdict": "mistake"}
    stored |= {"win_cost": 0.07, "chance_read": 0.0, "bids_on_face": 0, "face": 6}
    stored |= {"expert_chance": 0.87}
    Study.objects.create(game_id=game["id"], edition=3, moves=1, remarks=[stored])
    assert Visitor.signed_in_as(ana).open_table(game, "replay").text(".moment") == (
        "Round 1 · Ana: seven sixes. With that cup, the bid was impossible. "
        "The expert would have said three twos, which is right more often than not. "
        "That wins about 7 more games in 100. In the end the round was void, so it cost nothing."
    )
