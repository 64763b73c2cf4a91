"""The real site, started as an operator starts it: as one process, or as several."""

import json
import re
import signal
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx
import psycopg

from tests.support.api import Api, over_http
from tests.support.environment import POSTGRES_URL, ROOT, clean_environment
from tests.support.services import empty_database, running_redis
from tests.support.waiting import eventually, free_port


class Server:
    command = (sys.executable, ROOT / "manage.py")
    # Plain HTTP needs no authorities, which take longer to load than most tests take to run.
    verify = False

    def __init__(self, folder, **variables):
        self.folder = folder
        self.port = free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(
            **{"DUDO_DATA_DIR": folder / "data", "DUDO_RATE_LIMITS": "off", **variables}
        )
        self.log = folder / "server.log"
        self.send = over_http(self.origin)
        self.processes = {}
        self.ports = [self.port]
        self.parts = {"serve": ("serve", "--port", self.port)}

    def start(self, *arguments):
        self.launch("serve", *self.parts["serve"], *arguments)
        self.wait_until_healthy()

    def launch(self, name, *arguments):
        with self.log.open("ab") as log:
            self.processes[name] = subprocess.Popen(
                [*self.command, *map(str, arguments)],
                cwd=self.folder,
                env=self.environment,
                stdout=log,
                stderr=log,
                # A test runner started in the background ignores Ctrl-C, and children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            )

    def stop(self, how=signal.SIGINT, only=None):
        """Gives the exit status that is furthest from 0."""
        stopping = [self.processes.pop(name) for name in only or list(self.processes)]
        for process in stopping:
            process.send_signal(how)
        try:
            return max((process.wait(20) for process in stopping), key=abs, default=0)
        finally:
            for process in stopping:
                process.kill()

    def manage(self, *arguments, **variables):
        return subprocess.run(
            [*self.command, *arguments],
            cwd=self.folder,
            env=self.environment | variables,
            capture_output=True,
            text=True,
        )

    def sql(self, statement):
        """Straight to its database, which is a hundred times quicker than `manage("shell")`."""
        if address := self.environment.get("DATABASE_URL"):
            database = psycopg.connect(address, autocommit=True)
        else:
            file = self.folder / "data/dudo.sqlite3"
            database = sqlite3.connect(file, timeout=20, isolation_level=None)
        with closing(database):
            cursor = database.execute(statement)
            return cursor.fetchall() if cursor.description else None

    def mailed_code(self, address):
        """The latest that it has printed for this address, having no mail server."""
        found = re.findall(rf"code: (\S+)\n(?:.+\n)*?To: {re.escape(address)}", self.output)
        return found[-1] if found else None

    def hasten_the_bell(self, game):
        """Of the round in this view, unless plans have ended it. The shortest bell is a minute."""
        this_round = f"pk='{game['id']}', status='playing', state__round={game['round']['number']}"
        script = (
            "from django.utils import timezone; from games.models import Game; "
            f"at = timezone.now(); Game.objects.filter({this_round}).update(bell_at=at, due_at=at)"
        )
        self.manage("shell", "--command", script).check_returncode()

    def let_a_day_pass(self, game):
        """Moves every clock of this game a day on, by making all its times a day earlier."""
        less_a_day = "{0} = {0} - interval '1 day'"
        if not self.environment.get("DATABASE_URL"):
            less_a_day = "{0} = strftime('%Y-%m-%d %H:%M:%f', {0}, '-1 day')"
        # The game comes last, since that is what makes it due.
        for table, key, times in (
            ("seat", "game_id", "missed_at"),
            ("openround", "game_id", "turn_started_at deadline reminder_at warning_at plan_at"),
            ("game", "id", "bell_at bell_set_at due_at"),
        ):
            changes = ", ".join(map(less_a_day.format, times.split()))
            self.sql(f"UPDATE games_{table} SET {changes} WHERE {key} = '{game['id']}'")

    @contextmanager
    def holding_the_clock(self):
        """No bot, time-out or season changes a game meanwhile, so only requests can."""

        def in_minutes(minutes):
            return f"'{datetime.now(UTC) + timedelta(minutes=minutes):%Y-%m-%d %H:%M:%S}'"

        held = in_minutes(10)
        hold = f"UPDATE games_game SET due_at = {held} WHERE due_at < {held}"
        due = "SELECT id FROM games_season WHERE is_due AND status = 'playing'"
        # A game that ends makes its season due, and a season that is due deals new games.
        self.sql(hold)
        eventually(lambda: not self.sql(due))
        self.sql(hold)
        try:
            yield
        finally:
            # A tick that comes early only works out the real time again.
            self.sql(f"UPDATE games_game SET due_at = {in_minutes(0)} WHERE due_at = {held}")

    def guests(self, *names):
        return [Api.guest(name, self.send) for name in names]

    def get(self, path, **more):
        return httpx.get(
            self.origin + path, verify=self.verify, trust_env=False, timeout=30, **more
        )

    @property
    def output(self):
        return self.log.read_text()

    @property
    def logged(self):
        return [json.loads(line) for line in self.output.splitlines() if line.startswith("{")]

    def wait_until_healthy(self):
        def is_healthy(port):
            assert all(each.poll() is None for each in self.processes.values()), self.output
            try:
                return httpx.get(
                    f"http://127.0.0.1:{port}/healthz", verify=False, trust_env=False
                ).is_success
            except httpx.TransportError:
                return False

        eventually(lambda: all(map(is_healthy, self.ports)), seconds=90)


class Cluster(Server):
    """Two web processes, a worker for each queue, and beat."""

    def __init__(self, folder, **variables):
        super().__init__(folder, **variables)
        self.environment.setdefault("DUDO_SECRET_KEY", "for tests alone, " * 4)
        self.environment.setdefault("DUDO_BASE_URL", self.origin)
        self.environment.setdefault("EMAIL_URL", "consolemail://")
        self.other_port = free_port()
        self.ports.append(self.other_port)
        self.parts = {
            "web": ("web", "--port", self.port),
            "other web": ("web", "--port", self.other_port),
            "clock": ("worker", "clock"),
            "notices": ("worker", "notices"),
            "beat": ("beat",),
        }

    def start(self):
        self.manage("migrate").check_returncode()
        for name, arguments in self.parts.items():
            self.launch(name, *arguments)
        self.wait_until_healthy()


@cache
def _migrated_files():
    """Migrating takes longer than most tests, so each process does it once."""
    with TemporaryDirectory() as folder:
        Server(Path(folder)).manage("migrate").check_returncode()
        return {each.name: each.read_bytes() for each in Path(folder, "data").iterdir()}


@contextmanager
def running_server(
    folder, *arguments, postgres_url=POSTGRES_URL, kind=Server, first_start=False, **variables
):
    """On SQLite alone, or when there is a PostgreSQL, on that and a Redis of its own."""
    with ExitStack() as stack:
        redis = None
        if postgres_url:
            redis = stack.enter_context(running_redis(folder))
            database = stack.enter_context(empty_database(postgres_url))
            variables |= {"DATABASE_URL": database, "REDIS_URL": redis.url}
        elif not first_start:
            (folder / "data").mkdir(mode=0o700)
            for name, content in _migrated_files().items():
                (folder / "data" / name).touch(mode=0o600)
                (folder / "data" / name).write_bytes(content)
        server = kind(folder, **variables)
        server.redis = redis
        stack.callback(server.stop)
        server.start(*arguments)
        yield server
