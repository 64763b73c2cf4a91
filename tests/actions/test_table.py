import pytest
from django.db import transaction

from games.actions.core import endings
from games.actions.table import Table
from games.models import Game
from tests.support.api import play_out, start_game


def test_an_edit_inside_a_json_field_is_seen_and_saved_each_time(game):
    with transaction.atomic():
        table = Table.lock(game["id"])
        for dice in (4, 3):
            table.game.state["dice"][0] = table.game.options["dice"] = dice
            assert table.game.score.dice[0] == dice
            table.save()
            stored = Game.objects.get()
            assert (stored.state["dice"][0], stored.options["dice"]) == (dice, dice)


@pytest.fixture
def ended(monkeypatch):
    seen = []
    noting = (*endings.AT_THE_END, lambda table: seen.append((table.game.pk, table.game.status)))
    monkeypatch.setattr(endings, "AT_THE_END", noting)
    return seen


def test_every_way_for_a_game_to_end_reaches_the_hook_once(ended, wait, mod, ana, beto):
    forfeit = {"turn_seconds": 60, "on_timeout": "forfeit"}
    finished = [
        play_out(start_game(ana, beto, rules={"dice": 1}), [ana, beto]),
        ana.do(start_game(ana, beto), "resign"),
        start_game(ana, beto, clock=forfeit),
    ]
    cancelled = [
        ana.do(ana.create(), "cancel"),
        ana.do(ana.create(), "resign"),
        start_game(ana, beto),
        start_game(ana, beto),
    ]
    mod.do("game", cancelled[-1]["id"], "cancel")
    for _ in range(12):
        wait(days=30)

    expected = [(each["id"], "finished") for each in finished]
    assert sorted(ended) == sorted(expected + [(each["id"], "cancelled") for each in cancelled])
