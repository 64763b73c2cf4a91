"""Runs every fault under load, and exits with 1 if anything was lost, stuck or done twice."""

import argparse
import sys
import time
from collections import Counter
from contextlib import suppress
from datetime import datetime
from typing import Any

from django.db import connection

from benchmarks.faults import audit
from benchmarks.faults.crowd import Crowd
from benchmarks.faults.harms import FAULTS, Fault
from benchmarks.rig.load import Client, Table
from benchmarks.rig.sites import STACKS, connect_to, site
from games.notifications.models import Delivery
from tests.support.smtp import running_smtp
from tests.support.waiting import eventually

# This outlasts a sender's lease, and the third wait of a mail that keeps failing.
SETTLE_SECONDS = 420


def endure(fault: Fault, server: Any, crowd: Crowd, times: int) -> bool:
    answers = Counter[int]()
    credited = True
    for _ in range(times):
        client = Client(server.port)
        waiting = Table.start(client, client.guests(2))
        with fault.during(server), crowd.counting() as meanwhile:
            time.sleep(fault.seconds)
        answers += meanwhile
        recover(server, crowd)
        if fault.is_an_outage:
            credited &= fault.seconds - 1 <= given_back(server, waiting) < 2 * fault.seconds
    sound = set(answers) | {200} == {200, fault.must_answer} and fault.must_answer in answers
    told = ", ".join(f"{count} x {status or 'no answer'}" for status, count in answers.items())
    told += "" if credited else ", and a turn did not get the outage back once"
    verdict = "ok" if sound and credited else "FAILED"
    print(f"  {verdict:7}{fault.name}: moves meanwhile got {told}", flush=True)
    return sound and credited


def given_back(server: Any, waiting: Table) -> float:
    """Returns the seconds by which the waiting table's deadline has moved."""
    game = Client(server.port).ok("GET", f"/games/{waiting.game['id']}/", waiting.tokens[0])
    was, now = (datetime.fromisoformat(each["round"]["deadline"]) for each in (waiting.game, game))
    return (now - was).total_seconds()


def recover(server: Any, crowd: Crowd) -> None:
    """Waits until the clock beats again and players move, without any help."""
    time.sleep(3)
    server.wait_until_healthy()
    eventually(lambda: server.get("/healthz").json()["clock"].get("lag_seconds") == 0)
    moves = len(crowd.acknowledged)
    eventually(lambda: len(crowd.acknowledged) > moves + 20)


def findings(server: Any, crowd: Crowd) -> dict[str, int]:
    # This process's own connection did not outlive PostgreSQL.
    connection.close()
    owed = Delivery.objects.exclude(outcome__in=["sent", "discarded"])
    with suppress(AssertionError):
        eventually(
            lambda: not audit.unfinished(crowd.abandoned) and not owed.exists(),
            seconds=SETTLE_SECONDS,
        )
    mails = server.mailbox.messages
    return {
        "acknowledged moves missing": len(audit.lost_moves(crowd.acknowledged)),
        "moves refused, or answered 500": sum(each not in (0, 200, 503) for each in crowd.answers),
        "games stuck": len(audit.unfinished(crowd.abandoned)),
        "games that do not replay": len(audit.damaged()),
        "time-outs early or twice": len(audit.early_time_outs(crowd.abandoned)),
        "time-outs not mailed": len(audit.untold_time_outs(crowd.abandoned, mails)),
        "notices still owed or given up": owed.count(),
    }


def run(stack: str, faults: list[Fault], times: int) -> bool:
    print(f"{stack}, each fault {times} times", flush=True)
    with running_smtp() as mailbox, site(stack, EMAIL_URL=mailbox.url) as server:
        server.mailbox = mailbox
        connect_to(server)
        crowd = Crowd(server.ports)
        with crowd.playing():
            recover(server, crowd)
            endured = [endure(fault, server, crowd, times) for fault in faults]
        found = findings(server, crowd)
        time_outs = list(audit.time_outs(crowd.abandoned))
        print(
            f"  After {len(crowd.acknowledged)} acknowledged moves, {len(time_outs)} "
            f"time-outs and {len(mailbox.messages)} mails:"
        )
    for name, count in found.items():
        print(f"  {'FAILED' if count else 'ok':7}{count} {name}")
    return all(endured) and not any(found.values())


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--stack", choices=STACKS, action="append", help="default: both")
    parser.add_argument("--times", type=int, default=5)
    parser.add_argument("--only", default="", help="part of a fault's name")
    asked = parser.parse_args()
    chosen = {
        stack: [each for each in FAULTS[stack] if asked.only.lower() in each.name.lower()]
        for stack in asked.stack or STACKS
    }
    if not any(chosen.values()) or asked.times < 1:
        parser.error("--only and --times leave no fault to run")
    sound = [run(stack, faults, asked.times) for stack, faults in chosen.items() if faults]
    sys.exit(0 if all(sound) else 1)


if __name__ == "__main__":
    main()
