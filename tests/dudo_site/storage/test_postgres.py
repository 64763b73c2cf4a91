from contextlib import ExitStack
from datetime import timedelta

import psycopg
import pytest
from django.db import connection
from django.utils import timezone

from dudo_site.storage import postgres
from games.accounts.models import Player
from games.actions.upkeep import clock
from games.models import Game, OpenRound
from tests.support.api import Api, play_on
from tests.support.environment import POSTGRES_URL, needs_postgres
from tests.support.server import Server
from tests.support.services import empty_database, running_pgbouncer
from tests.support.waiting import eventually

pytestmark = needs_postgres


@pytest.mark.django_db(transaction=True)
def test_a_process_that_freezes_with_a_games_lock_loses_it(ana, game, monkeypatch):
    past = timezone.now() - timedelta(seconds=1)
    OpenRound.objects.update(deadline=past)
    Game.objects.update(due_at=past)
    frozen = connection.copy()
    with monkeypatch.context() as sooner:
        sooner.setitem(postgres.SETTINGS, "idle_in_transaction_session_timeout", "200ms")
        frozen.set_autocommit(False)
    try:
        frozen.cursor().execute("SELECT 1 FROM games_game FOR UPDATE")
        # So that this test fails rather than hangs.
        connection.cursor().execute("SET lock_timeout = '20s'")
        clock.sweep()
    finally:
        frozen.close()
    assert ana.notices()[-1] == "timeout"


def test_a_newcomers_token_is_found_without_reading_the_other_players(ana, beto, cleo):
    def players_read():
        cursor.execute(
            "SELECT seq_tup_read + idx_tup_fetch FROM pg_stat_xact_user_tables WHERE relname = %s",
            [Player._meta.db_table],
        )
        return cursor.fetchone()[0]

    Api.guest("Dora")
    Player.objects.bulk_create(Player(name="No token") for _ in range(5000))
    (cursor := connection.cursor()).execute("ANALYZE accounts_player, accounts_apitoken")
    newcomer, before = Api.guest("Eva"), players_read()
    newcomer.get("/me/")
    assert players_read() - before < 50


def test_behind_pgbouncer_a_game_is_played_and_every_session_has_our_settings(tmp_path):
    with ExitStack() as stack:
        direct = stack.enter_context(empty_database(POSTGRES_URL))
        pooled = stack.enter_context(running_pgbouncer(direct))
        stack.callback((server := Server(tmp_path, DATABASE_URL=pooled)).stop)
        server.start()
        [ana] = server.guests("Ana")
        game = ana.do(ana.do(ana.create(rules={"dice": 3}), "bots"), "start")
        eventually(lambda: play_on(game, [ana]), seconds=60)
        assert server.logged == []
        # Each open transaction takes a session of its own, so the pooler has to open new ones.
        sessions = [stack.enter_context(psycopg.connect(pooled)) for _ in range(12)]
        for name, value in postgres.SETTINGS.items():
            assert {each.execute(f"SHOW {name}").fetchone()[0] for each in sessions} == {value}
