from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from dudo_site.storage import timeouts
from games.actions import clock
from games.models import Game
from tests.support.environment import needs_postgres


@needs_postgres
@pytest.mark.django_db(transaction=True)
def test_a_process_that_freezes_with_a_games_lock_loses_it(ana, game, monkeypatch):
    past = timezone.now() - timedelta(seconds=1)
    Game.objects.update(deadline=past, due_at=past)
    frozen = connection.copy()
    with monkeypatch.context() as sooner:
        sooner.setattr(timeouts, "IDLE_TRANSACTION_MILLISECONDS", 200)
        frozen.set_autocommit(False)
    try:
        frozen.cursor().execute("SELECT 1 FROM games_game FOR UPDATE")
        # So that this test fails rather than hangs.
        connection.cursor().execute("SET lock_timeout = '20s'")
        clock.sweep()
    finally:
        frozen.close()
    assert ana.notices()[-1] == "timeout"
