"""PostgreSQL and Redis on loopback, in folders that last only as long as they do.

`python -m tests.support.services COMMAND` runs a command with such a PostgreSQL to test on.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
import uuid
from contextlib import contextmanager
from pathlib import Path
from threading import Thread
from urllib.parse import urlsplit

import psycopg

from tests.support.environment import program
from tests.support.waiting import free_port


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


class Postgres:
    def __init__(self, folder, *, durable):
        self.folder, self.port, self.durable = folder, free_port(), durable
        self.url = f"postgres://dudo@127.0.0.1:{self.port}/postgres"
        debians = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"), reverse=True)
        self.programs = Path(program("initdb", *debians)).parent
        # PostgreSQL refuses to run as root.
        self.user = "postgres" if os.geteuid() == 0 else None
        if self.user:
            shutil.chown(folder, self.user)
        self._run("initdb", "--username=dudo", "--auth=trust", "--locale=C.UTF-8", "--no-sync")

    def start(self):
        options = f"-h 127.0.0.1 -p {self.port} -k {self.folder} -N 200 -c fsync={self.durable}"
        self._run("pg_ctl", "start", "--log", "log", "--options", options)

    def stop(self):
        """As a crash would: with no checkpoint, so that the next start must recover."""
        self._run("pg_ctl", "stop", "--mode", "immediate")

    @property
    def pid(self):
        return int((self.folder / "data/postmaster.pid").read_text().split()[0])

    def _run(self, name, *arguments):
        command = [self.programs / name, "--pgdata", "data", *arguments]
        subprocess.run(
            command, cwd=self.folder, user=self.user, stdout=subprocess.DEVNULL, check=True
        )


@contextmanager
def running_redis(folder):
    redis = Redis(folder)
    redis.start()
    try:
        yield redis
    finally:
        redis.stop()


@contextmanager
def running_postgres(*, durable=True):
    with tempfile.TemporaryDirectory(prefix="dudo-postgres-") as folder:
        postgres = Postgres(Path(folder), durable=durable)
        postgres.start()
        try:
            yield postgres
        finally:
            postgres.stop()


@contextmanager
def running_pgbouncer(postgres_url):
    """Pools by transaction, and lends its sessions in turn. Gives the address to use instead."""
    postgres, port = urlsplit(postgres_url), free_port()
    with tempfile.TemporaryDirectory(prefix="dudo-pgbouncer-") as folder:
        Path(folder).chmod(0o755)
        Path(folder, "pgbouncer.ini").write_text(
            f"""[databases]
* = host={postgres.hostname} port={postgres.port} user={postgres.username}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
pool_mode = transaction
server_round_robin = 1
"""
        )
        command = [program("pgbouncer", "/usr/sbin/pgbouncer"), "pgbouncer.ini"]
        user = "postgres" if os.geteuid() == 0 else None
        with subprocess.Popen(command, cwd=folder, user=user, stderr=subprocess.PIPE) as pooler:
            try:
                assert any(b"process up" in line for line in pooler.stderr)
                Thread(target=pooler.stderr.read, daemon=True).start()
                yield postgres._replace(netloc=f"{postgres.username}@127.0.0.1:{port}").geturl()
            finally:
                pooler.kill()


@contextmanager
def empty_database(postgres_url):
    name = f"dudo_{uuid.uuid4().hex}"
    with psycopg.connect(postgres_url, autocommit=True) as postgres:
        postgres.execute(f"CREATE DATABASE {name}")
    try:
        yield urlsplit(postgres_url)._replace(path=f"/{name}").geturl()
    finally:
        with psycopg.connect(postgres_url, autocommit=True) as postgres:
            postgres.execute(f"DROP DATABASE {name} WITH (FORCE)")


if __name__ == "__main__":
    with running_postgres(durable=False) as throwaway:
        with_it = os.environ | {"DUDO_TEST_DATABASE_URL": throwaway.url}
        sys.exit(subprocess.call(sys.argv[1:], env=with_it))
