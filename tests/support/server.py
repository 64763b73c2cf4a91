"""The real server, started as an operator starts it."""

import re
import signal
import subprocess
import sys
import uuid
from contextlib import ExitStack, contextmanager
from urllib.parse import urlsplit

import httpx
import psycopg

from tests.support.api import Api, over_http
from tests.support.environment import POSTGRES_URL, ROOT, clean_environment, program
from tests.support.waiting import eventually, free_port


class Server:
    def __init__(self, folder, **variables):
        self.folder = folder
        self.port = free_port()
        self.origin = f"http://127.0.0.1:{self.port}"
        self.environment = clean_environment(
            **{"DUDO_DATA_DIR": folder / "data", "DUDO_RATE_LIMITS": "off", **variables}
        )
        self.log = folder / "server.log"
        self.send = over_http(self.origin)

    def start(self, *arguments):
        with self.log.open("ab") as log:
            self.process = subprocess.Popen(
                self._command("serve", "--port", str(self.port), *arguments),
                env=self.environment,
                stdout=log,
                stderr=log,
                # A test runner started in the background ignores Ctrl-C, and children inherit that.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.default_int_handler),
            )
        eventually(self._is_ready, seconds=90)

    def stop(self, how=signal.SIGINT):
        self.process.send_signal(how)
        try:
            return self.process.wait(20)
        finally:
            self.process.kill()

    def manage(self, *arguments):
        return subprocess.run(
            self._command(*arguments), env=self.environment, capture_output=True, text=True
        )

    def guests(self, *names):
        return [Api.guest(name, self.send) for name in names]

    def get(self, path, **more):
        return httpx.get(self.origin + path, trust_env=False, timeout=30, **more)

    @property
    def output(self):
        return self.log.read_text()

    def _command(self, *arguments):
        return [sys.executable, str(ROOT / "manage.py"), *arguments]

    def _is_ready(self):
        assert self.process.poll() is None, self.output
        try:
            return self.get("/healthz").status_code == 200
        except httpx.TransportError:
            return False


class Redis:
    def __init__(self, folder):
        self.folder, self.port = folder, free_port()
        self.url = f"redis://127.0.0.1:{self.port}/0"

    def start(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--port", str(self.port)]
        self.process = subprocess.Popen(
            [*command, "--save", ""], cwd=self.folder, stdout=subprocess.PIPE, text=True
        )
        assert any(re.search("ready to accept", line, re.I) for line in self.process.stdout)

    def stop(self):
        self.process.kill()
        self.process.communicate()


@contextmanager
def running_server(folder, *arguments, **variables):
    """On SQLite alone, or when the suite is given PostgreSQL, on that and a Redis of its own."""
    with ExitStack() as stack:
        redis = None
        if POSTGRES_URL:
            redis = Redis(folder)
            redis.start()
            stack.callback(redis.stop)
            variables |= {"DATABASE_URL": stack.enter_context(_database()), "REDIS_URL": redis.url}
        server = Server(folder, **variables)
        server.redis = redis
        stack.callback(server.stop)
        server.start(*arguments)
        yield server


@contextmanager
def _database():
    name = f"dudo_{uuid.uuid4().hex}"
    with psycopg.connect(POSTGRES_URL, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
        yield urlsplit(POSTGRES_URL)._replace(path=f"/{name}").geturl()
        postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")
