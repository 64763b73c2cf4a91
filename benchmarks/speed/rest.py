"""The embedded server's memory and CPU with games in progress and nobody playing."""

import time

import psutil

from benchmarks.rig.load import start_tables
from benchmarks.rig.sites import cpu_seconds, pids_of, site

SECONDS = 60


def main() -> None:
    with site("sqlite") as server:
        start_tables(server.port, 10)
        for page in ("/", "/rules/", "/lobby/", "/admin/login/"):
            server.get(page).raise_for_status()
        time.sleep(3)
        [pid] = pids_of(server)
        before = cpu_seconds([pid])
        time.sleep(SECONDS)
        share = (cpu_seconds([pid]) - before) / SECONDS
        print(f"{psutil.Process(pid).memory_info().rss / 1e6:.0f} MB, {share:.2%} of a core")


if __name__ == "__main__":
    main()
