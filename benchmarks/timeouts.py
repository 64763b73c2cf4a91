"""How late a time-out is, and how soon a bot replies, with no backlog."""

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
TURN_SECONDS = 20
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


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
        players = server.guests("Ana", "Beto")
        games = []
        for _ in range(GAMES):
            games.append(start_game(*players, clock={"turn_seconds": TURN_SECONDS}))
            time.sleep(0.13)
        replies = [_bot_reply(players[0]) for _ in range(GAMES)]
        time.sleep(TURN_SECONDS + 6 - GAMES * WAIT_FOR_BOT)
        late = [
            datetime.fromisoformat(players[0].events(game, "bid")[0]["at"]).timestamp()
            - datetime.fromisoformat(game["round"]["deadline"]).timestamp()
            for game in games
        ]
    for what, delays in (("time-outs", late), ("bot replies", replies)):
        print(
            f"{GAMES} {what}: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s"
        )


if __name__ == "__main__":
    main()
