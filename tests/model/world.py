"""One story: a small site with a season in play, its clock and its workers."""

import logging
import re
from contextlib import ExitStack, contextmanager, suppress
from copy import copy
from datetime import UTC, datetime
from itertools import count
from random import Random
from unittest import mock

import time_machine
from allauth.account.models import EmailAddress
from django.db import connection, transaction
from django.utils import timezone

from games import identifiers
from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.actions import table
from games.actions.clubs import claims, membership, season_steps, seasons
from games.actions.rooms import lifecycle, setup
from games.actions.upkeep import clock
from games.models import Club, Pulse
from tests.model.checks import CHECKS
from tests.model.ledger import Ledger
from tests.model.rows import Rows

HOUR, DAY = 3600, 86400
CLOCKS = (
    {"round_seconds": DAY},
    {"turn_seconds": DAY},
    {"turn_seconds": HOUR, "on_timeout": "forfeit"},
    {"turn_seconds": None},
)
CLOCKS_AT_ONCE = (
    {"turn_seconds": DAY, "game_seconds": 7 * DAY},
    {"turn_seconds": None, "game_seconds": DAY},
    {"turn_seconds": DAY},
    {"turn_seconds": None},
)
NAMES = ("Ana", "Beto", "Cleo", "Dora", "Eva", "Fito", "Gala", "Hugo", "Ines", "Juan", "Kike")
STRAY = 0.08
"""How often a rule is given someone who should be refused."""
MOST_SWEEPS = 500
WRITE = re.compile(r'(INSERT|UPDATE|DELETE)[A-Z ]*"(\w+)"')


class NothingToDoError(Exception):
    """The rule has nobody to apply to just now."""


class PowerCut(BaseException):
    """No `except Exception` may tidy up after it."""


class World:
    def __init__(self, reached):
        self.chance, self.story = Random(0), []
        self.rows, self.writes, self._unchecked = Rows(), 0, set()
        self._numbers, self._ids = count(), Random(0)
        self._errors = _Errors(logging.ERROR)
        self._undo = undo = ExitStack()
        start = datetime(2027, 1, 4, 12, tzinfo=UTC)
        self._time = undo.enter_context(time_machine.travel(start, tick=False))
        undo.enter_context(transaction.atomic())
        undo.callback(transaction.set_rollback, True)
        undo.enter_context(connection.execute_wrapper(self._count_writes))
        undo.enter_context(mock.patch.object(table, "chance", self.chance))
        # Some work is done in the order of its ids, so they too must repeat.
        undo.enter_context(mock.patch.object(identifiers, "get_random_string", self._random_text))
        log = logging.getLogger("games")
        undo.enter_context(mock.patch.multiple(log, handlers=[self._errors], propagate=False))
        self.ledger = Ledger(reached)

    def begin(self):
        self.moderator = Player.objects.create_superuser("moderator")
        Pulse.objects.create(pk=1, at=timezone.now())
        size = self.chance.choice([2, 3, 4, 4, 4, 5])
        founder, *others = [self.newcomer() for _ in range(size + 2)]
        club_id = membership.found_club(founder=founder, name="Los Pérez")
        invite = Club.objects.get(pk=club_id).invite
        for player in others[: size - 1]:
            membership.join(club_id=club_id, player=player, invite=invite)
        self.say(f"{founder} founds a club of {size}")
        self.start_a_season(club_id, founder)
        if self.maybe(0.6):
            known = [each for each in others if address_of(each)]
            guests = known[:2] if self.maybe(0.4) else self.chance.sample(others, 2)
            self._start_a_casual_game(founder, *guests)
        self.check()

    def _start_a_casual_game(self, host, *guests):
        rated = all(map(address_of, guests))
        game = self.do(setup.create_game, host=host, settings=self.terms() | {"rated": rated})
        for guest in guests:
            self.do(lifecycle.join, game_id=game.id, player=guest, invite=game.invite)
        self.do(lifecycle.start, game_id=game.id, host=host)

    def close(self):
        self._undo.close()

    # Choosing

    def pick(self, fitting, *, or_else=()):
        """Now and then one of `or_else`, to see that it is refused cleanly."""
        fitting, others = list(fitting), list(or_else)
        if not fitting:
            raise NothingToDoError
        return self.chance.choice(others if others and self.maybe(STRAY) else fitting)

    def actor(self, *fitting):
        """Someone who can sign in, and whose visit is noted as a request would note it."""
        player = self.pick((each for each in fitting if each.is_active), or_else=self.rows.people)
        writes = self.writes
        player.note_visit()
        # The visit is not the rule's own effect.
        self.writes = writes
        return player

    def organiser_of(self, club):
        return self.actor(*(each.player for each in self.rows.present(club) if each.is_organiser))

    def maybe(self, odds=0.5):
        return self.chance.random() < odds

    def terms(self):
        """Mostly of one die each, so that a game is a few moves."""
        rules = {"dice": self.pick([1, 1, 1, 2])}
        if self.maybe(0.25):
            rules |= {"rounds": self.pick([1, 3]), "at_once": True, "least_opening": "quarter"}
            return {"rules": rules, "clock": self.pick(CLOCKS_AT_ONCE)}
        rules |= {"rounds": 1} if self.maybe(0.15) else {}
        return {"rules": rules, "clock": self.pick(CLOCKS)}

    # Doing

    def say(self, *words):
        self.story.append(" ".join(map(str, words)))

    def do(self, action, **arguments):
        """Calls a real action, and writes it into the story that a failure prints."""
        shown = (f"{name}={value}" for name, value in arguments.items() if name != "invite")
        self.say(f"{action.__module__.rpartition('.')[2]}.{action.__name__}({', '.join(shown)})")
        # An action may change a player that it is given, and then be rolled back.
        return action(**{name: copy(value) for name, value in arguments.items()})

    def newcomer(self):
        """Every other one has an address, and so may play rated games but not be merged."""
        laps, index = divmod(number := next(self._numbers), len(NAMES))
        player = Player.objects.create_guest(f"{NAMES[index]}{laps or ''}")
        if number % 2 == 0:
            address = f"{number}@example.com"
            EmailAddress.objects.create(user=player, email=address, verified=True, primary=True)
        return player

    def start_a_season(self, club_id, organiser, weekday=None):
        self.do(
            seasons.start_season,
            club_id=club_id,
            organiser=organiser,
            legs=self.pick([1, 2, 3, 4]),
            table_size=self.pick([2, 3, 4, 4, 6]),
            terms=self.terms(),
            renews=self.maybe(),
            weekday=weekday,
        )

    @contextmanager
    def cut_off_at(self, module, name, *, after=0):
        """The process dies on reaching this function, once it has been called `after` times."""
        real, calls = getattr(module, name), count()

        def dies(*args, **kwargs):
            if next(calls) == after:
                self.say("  and the power is cut at", name)
                raise PowerCut
            return real(*args, **kwargs)

        with mock.patch.object(module, name, dies), suppress(PowerCut):
            yield

    # Time

    def move_on_to(self, moment, *, is_down=False):
        self.say("The site is down until" if is_down else "It is now", f"{moment:%d %b %H:%M:%S}")
        self._time.move_to(moment)
        if not is_down:
            Pulse.objects.update(at=moment)
        clock.sweep()
        self.check()

    def run_the_workers(self):
        """Until nothing is due, with the checks made after each of them."""
        for _ in range(MOST_SWEEPS):
            now = timezone.now()
            if not any(game.due_at and game.due_at <= now for game in self.rows.games.values()):
                break
            clock.sweep()
            self.check()
        else:
            raise AssertionError("The clock never runs out of work")
        claims.sweep()
        self.check()
        # A season that renews leaves the next one due.
        for _ in range(2):
            season_steps.sweep()
            self.check()
        assert not any(each.is_due for each in self.rows.seasons.values()), "A season is still due"

    # Checking

    def check(self):
        """If nothing has been written since the last time, nothing can have changed."""
        for record in self._errors.records:
            cause = record.exc_info[1] if record.exc_info else None
            raise AssertionError(f"An error was logged: {record.getMessage()}") from cause
        if self._unchecked:
            self.rows.refresh(self._unchecked)
            self._unchecked = set()
            self.ledger.catch_up(self.rows)
            for check in CHECKS:
                check(self.rows, self.ledger)

    def _count_writes(self, execute, sql, params, many, context):
        answer = execute(sql, params, many, context)
        if (write := WRITE.match(sql)) and (write[1] == "INSERT" or context["cursor"].rowcount):
            self.writes += 1
            self._unchecked.add(write[2])
        return answer

    def _random_text(self, length, letters):
        return "".join(self._ids.choices(letters, k=length))


class _Errors(logging.Handler):
    """The sweeps log what goes wrong, and carry on."""

    def __init__(self, level):
        super().__init__(level)
        self.records = []

    def emit(self, record):
        self.records.append(record)
