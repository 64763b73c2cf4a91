"""How late a time-out is, with nobody looking at the game and no backlog."""

import statistics
import tempfile
import time
from datetime import datetime
from pathlib import Path

from tests.support.api import start_game
from tests.support.server import running_server

GAMES = 40
TURN_SECONDS = 20


def main() -> None:
    with tempfile.TemporaryDirectory() as folder, running_server(Path(folder)) as server:
        players = server.guests("Ana", "Beto")
        games = []
        for _ in range(GAMES):
            games.append(start_game(*players, clock={"turn_seconds": TURN_SECONDS}))
            time.sleep(0.13)
        time.sleep(TURN_SECONDS + 6)
        late = [
            datetime.fromisoformat(players[0].events(game, "bid")[0]["at"]).timestamp()
            - datetime.fromisoformat(game["round"]["deadline"]).timestamp()
            for game in games
        ]
    print(
        f"{GAMES} time-outs: median {statistics.median(late):.2f} s late, worst {max(late):.2f} s"
    )


if __name__ == "__main__":
    main()
