"""How long a move takes to show on another player's open page, in Chromium."""

import shutil
import statistics
import tempfile
import time
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.support.api import in_turn, start_game
from tests.support.phone import FLAGS, Phone
from tests.support.server import running_server

BIDS = [f"{quantity}x{face}" for quantity in range(1, 9) for face in range(2, 7)]


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        players = server.guests("Ana", "Beto")
        game = start_game(*players)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        phone = Phone(browser, server.port)
        phone.sign_in_as(players[0])
        phone.open_table(game)
        delays = []
        for count, bid in enumerate(BIDS):
            mover = in_turn(game, players)[0]
            began = time.perf_counter()
            mover.move(game, bid)
            phone.find("#story .bid").nth(count).wait_for(state="attached")
            delays.append(time.perf_counter() - began)
            time.sleep(0.2)
    print(f"{len(BIDS)} moves: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s")


if __name__ == "__main__":
    main()
