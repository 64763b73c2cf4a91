"""A fixed cast, seeded dice, and a clock that tests can wind on."""

import gc
from datetime import UTC, datetime, timedelta
from itertools import count

import pytest
from django.core.cache import cache
from django.utils import timezone, translation

from games.actions import table
from games.actions.clubs import claims, season_steps
from games.actions.upkeep import clock
from games.models import Game, Pulse
from tests.support.api import Api, start_game
from tests.support.chats import running_chats
from tests.support.clubs import make_club
from tests.support.dice import HostOpens
from tests.support.outbox import send_what_is_due
from tests.support.push import running_push_service
from tests.support.smtp import running_smtp
from tests.support.staff import Staff

# Django makes many short-lived objects, which need not be collected so often.
gc.set_threshold(50_000)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    """Slow files first, so that no worker is left to finish one alone."""
    slow = ("browser", "stored", "test_fuzzing.py", "test_secrecy.py", "dudo_site")
    items.sort(key=lambda item: [part not in item.nodeid.split("::")[0] for part in slow])


@pytest.fixture(autouse=True)
def _fresh_start(monkeypatch):
    cache.clear()
    # A request leaves its language on the thread, until the next request sets its own.
    translation.deactivate()
    monkeypatch.setattr(table, "chance", HostOpens(1))


@pytest.fixture
def ana(db):
    return Api.guest("Ana")


@pytest.fixture
def beto(db):
    return Api.guest("Beto")


@pytest.fixture
def cleo(db):
    return Api.guest("Cleo")


@pytest.fixture
def game(ana, beto):
    """Started, with Ana to open."""
    return start_game(ana, beto)


@pytest.fixture
def moderator(db):
    """A browser signed in to admin with no more than a moderator's rights."""
    return Staff.moderator().client


@pytest.fixture
def smtp(settings):
    with running_smtp() as mailbox:
        settings.MAIL_IS_SET_UP = True
        settings.EMAIL_BACKEND = "games.delivery.channels.email.smtp.EmailBackend"
        settings.EMAIL_HOST, settings.EMAIL_PORT = "127.0.0.1", mailbox.port
        yield mailbox


@pytest.fixture
def wait(time_machine, db):
    """Stops time. Calling it moves time on with the clock alive, and does what is then due."""
    time_machine.move_to(datetime(2027, 1, 4, 12, tzinfo=UTC), tick=False)

    def passes(**span):
        time_machine.shift(timedelta(**span))
        Pulse.objects.update_or_create(pk=1, defaults={"at": timezone.now()})
        for sweeps in count():
            if not Game.objects.filter(due_at__lte=timezone.now()).exists():
                break
            assert sweeps < 2000, "The clock never runs out of work"
            clock.sweep()
        claims.sweep()
        season_steps.sweep()
        send_what_is_due()

    return passes


@pytest.fixture
def mod(db):
    return Staff.moderator()


@pytest.fixture
def push(settings):
    settings.PUSH_HOSTS = ["127.0.0.1"]
    with running_push_service() as service:
        yield service


@pytest.fixture
def chats(settings):
    settings.PUSH_HOSTS = ["127.0.0.1"]
    with running_chats() as running:
        yield running


@pytest.fixture
def club(wait, ana, beto, cleo):
    """Ana organises it."""
    return make_club(ana, beto, cleo)
