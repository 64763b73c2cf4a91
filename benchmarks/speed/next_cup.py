"""From a tap to the next cup at an all-at-once table, on a slow line and a slow phone."""

import shutil
import statistics
import tempfile
from pathlib import Path
from typing import Any

from playwright.sync_api import sync_playwright

from tests.support.api import start_game
from tests.support.phone import FLAGS, Phone
from tests.support.server import running_server

LATENCY_MS, CPU_SLOWED = 150, 4
GAMES, CUPS_EACH = 8, 5

# Times a tap on "Bid", from the finger's lifting until the frame after the next cup was drawn.
STOPWATCH = """() => {
  const round = () => document.querySelector("#hand .picker [name=round]")?.value;
  const before = round();
  window.took = new Promise((done) => {
    document.addEventListener("pointerup", ({ timeStamp }) => {
      new MutationObserver((_changes, observer) => {
        if (!round() || round() === before) return;
        observer.disconnect();
        requestAnimationFrame(() => setTimeout(() => done(performance.now() - timeStamp)));
      }).observe(document.body, { childList: true, subtree: true });
    }, { once: true });
  });
}"""


def slow_down(phone: Any) -> None:
    devtools = phone.context.new_cdp_session(phone.page)
    devtools.send("Network.enable")
    unlimited = {"offline": False, "downloadThroughput": -1, "uploadThroughput": -1}
    devtools.send("Network.emulateNetworkConditions", unlimited | {"latency": LATENCY_MS})
    devtools.send("Emulation.setCPUThrottlingRate", {"rate": CPU_SLOWED})


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        running_server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        players = server.guests("Ana", "Beto")
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        phone = Phone(browser, server.port)
        phone.sign_in_as(players[0])
        slow_down(phone)
        delays = []
        for _ in range(GAMES):
            phone.open_table(start_game(*players, pace="all_at_once"))
            for _ in range(CUPS_EACH):
                # A player looks at the dice first.
                phone.page.wait_for_timeout(1000)
                phone.find("#bid [name=move]").first.tap()
                phone.page.wait_for_timeout(300)
                phone.page.evaluate(STOPWATCH)
                phone.find("#confirm").tap()
                delays.append(phone.page.evaluate("window.took") / 1000)
    print(
        f"{len(delays)} taps: median {statistics.median(delays):.2f} s, worst {max(delays):.2f} s"
    )


if __name__ == "__main__":
    main()
