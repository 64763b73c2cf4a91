"""How late a time-out or a bell is, and how soon a bot replies, with no backlog."""

import statistics
import tempfile
import time
from datetime import datetime
from pathlib import Path
from typing import Any

from tests.support.api import start_game
from tests.support.server import running_server
from tests.support.waiting import eventually

GAMES = 40
TURN_SECONDS, ROUND_SECONDS = 20, 60
WAIT_FOR_BOT = 0.25


def _bot_reply(player: Any) -> float:
    game = player.do(player.do(player.create(), "bots", level="expert"), "start")
    if game["you"]["legal"]:
        game = player.move(game, "2x3")
    time.sleep(WAIT_FOR_BOT)
    eventually(lambda: player.see(game)["version"] > game["version"])
    asked, answered = player.events(game)[game["last_seq"] - 1 :][:2]
    return (
        datetime.fromisoformat(answered["at"]) - datetime.fromisoformat(asked["at"])
    ).total_seconds()


def _lateness(player: Any, game: Any, kind: str) -> float:
    acted = datetime.fromisoformat(player.events(game, kind)[0]["at"])
    return (acted - datetime.fromisoformat(game["round"]["deadline"])).total_seconds()


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
        players = server.guests("Ana", "Beto")
        family = server.guests(*"ABCDEF")
        belled = []
        for _ in range(GAMES):
            belled.append(start_game(*family, clock={"round_seconds": ROUND_SECONDS}))
            time.sleep(0.13)
        games = []
        for _ in range(GAMES):
            games.append(start_game(*players, clock={"turn_seconds": TURN_SECONDS}))
            time.sleep(0.13)
        replies = [_bot_reply(players[0]) for _ in range(GAMES)]
        time.sleep(TURN_SECONDS + 6 - GAMES * WAIT_FOR_BOT)
        late = [_lateness(players[0], game, "bid") for game in games]
        eventually(lambda: family[0].events(belled[-1], "reveal"), seconds=ROUND_SECONDS)
        rung = [_lateness(family[0], game, "reveal") for game in belled]
    for what, delays in (("time-outs", late), ("bells", rung), ("bot replies", replies)):
        print(
            f"{GAMES} {what}: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s"
        )


if __name__ == "__main__":
    main()
