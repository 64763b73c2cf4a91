"""Only a page's own word makes something seen, and a first look has a bounded weight."""

import pytest
from bs4 import BeautifulSoup

from games.models import Game, Seat
from tests.support.api import Api, play_out, start_game
from tests.support.pages import Visitor
from tests.support.scenes import bid_round_to, lose_a_die


def seat_of(player):
    return Seat.objects.get(player__public_id=player.id)


def unread(player):
    return sum(not each["read"] for each in player.get("/notifications/")["results"])


@pytest.fixture
def unseen(wait, ana, beto, betos, game):
    """What a page would say that had shown the reveal which cost Beto a die."""
    lose_a_die(beto, game, [ana, beto])
    wait(minutes=2)
    betos.loads_pages_whole = False
    return betos.open_table(game).values("#live", "data-shows")[0]


def test_under_a_bell_a_page_that_never_arrived_counts_for_its_own_round(ana, beto, betos):
    game = start_game(ana, beto, clock={"round_seconds": 86400})
    lose_a_die(beto, game, [ana, beto])
    betos.loads_pages_whole = False
    betos.open_table(game)
    assert (seat_of(beto).looked_round, seat_of(beto).seen_seq) == (2, 0)


def test_a_page_that_never_arrived_counts_as_coming_but_not_as_seeing(beto, betos, game, unseen):
    # With no bell, only the first look is recorded.
    assert (seat_of(beto).looked_round, seat_of(beto).seen_seq) == (1, 0)
    assert unread(beto)
    assert "You lost a die" in betos.open_table(game).text(".news")
    betos.client.get(f"/t/{game['id']}/seen/", {"shown": unseen})
    assert unread(beto) == 0
    assert not betos.open_table(game).page.select("#missed")


def test_a_word_that_did_not_get_through_comes_with_the_next_page(betos, game, unseen):
    betos.client.cookies["dudo_shown"] = unseen
    assert not betos.open_table(game).page.select("#missed")


def test_the_word_of_another_player_or_from_before_a_restore_is_not_taken(
    ana, beto, betos, game, unseen
):
    address = f"/t/{game['id']}/seen/"
    for shown in (unseen.replace(beto.id, ana.id), "nonsense", f"{unseen}{'9' * 30}"):
        assert betos.client.get(address, {"shown": shown}).status_code == 204
    Game.objects.update(edition=7)
    betos.client.get(address, {"shown": unseen})
    assert seat_of(beto).seen_seq == 0


def test_nothing_is_seen_before_it_happens_or_unseen_again(beto, betos, game):
    for seq in (999, 1):
        betos.client.get(f"/t/{game['id']}/seen/", {"shown": f"{beto.id}-0-999-{seq}"})
        assert (seat_of(beto).seen_seq, seat_of(beto).seen_message) == (
            Game.objects.get().last_seq,
            0,
        )


def test_the_round_that_ended_the_game_is_counted(wait, ana, beto, betos):
    ended = play_out(start_game(ana, beto, rules={"dice": 2}), [ana, beto])
    wait(minutes=2)
    rounds = len(ana.events(ended, "reveal"))
    assert f"away: {rounds} rounds." in betos.open_table(ended).text(".news")


def test_a_first_look_at_a_long_game_leaves_older_rounds_until_they_are_asked_for(ana, anas):
    def show(address):
        answer = anas.client.get(address, headers={"HX-Request": "true"})
        return BeautifulSoup(answer.content, "html.parser")

    players = [ana, *(Api.guest(f"Player {number}") for number in range(5))]
    game = start_game(*players, preset="liars_dice", visibility="public")
    for loser in [ana, *players[1:] * 4]:
        bid_round_to(loser, game, players)
        lose_a_die(loser, game, players)
    anas.open_table(game)
    assert anas.text(".news") == "While you were away: 21 rounds. You lost a die."
    assert anas.text("#missed :is(.round, .gap)") == (
        "Round 1 Show rounds 2 to 18 Round 19 Round 20 Round 21"
    )
    assert len(anas.response.content) < 45_000
    more = show(anas.values(".gap", "hx-get")[0])
    assert [each.text.split()[1] for each in more.select(".round")] == [*map(str, range(2, 12))]
    rest = show(more.select_one(".gap")["hx-get"])
    assert (len(rest.select(".past")), rest.select(".gap")) == (7, [])
    assert anas.follow("Show rounds 2 to 18").address == f"/t/{game['id']}/replay/2/"
    # The round in play has no lifted cups to give away.
    assert not show(f"/t/{game['id']}/rounds/22/{10**30}/").select(".die, .gap")
    assert Visitor().open_table(game, "rounds", "2", "3").status == 200


def test_a_long_past_round_keeps_its_last_bids_and_links_to_the_rest(ana, beto, betos, game):
    for quantity in range(1, 10):
        (ana if quantity % 2 else beto).move(game, f"{quantity}x5")
    beto.move(game, "dudo")
    betos.open_table(game).open_table(game)
    assert len(betos.page.select(".earlier .bid")) == 6
    assert len(betos.follow("Every bid of this round").page.select(".bid")) == 9
