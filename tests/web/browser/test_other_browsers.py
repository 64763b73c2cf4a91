"""A whole game in each of the other engines, through WebDriver."""

import os
import subprocess
from contextlib import contextmanager
from pathlib import Path

import pytest
from selenium import webdriver
from selenium.common import WebDriverException
from selenium.webdriver.common.by import By

from tests.support.environment import program
from tests.support.waiting import eventually

pytestmark = pytest.mark.thorough


@contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("--headless")
    options.set_preference("network.proxy.type", 0)
    with webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver"))) as driver:
        yield driver


@contextmanager
def webkit():
    options = webdriver.WebKitGTKOptions()
    debians = Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")
    options.binary_location = program("MiniBrowser", *map(str, debians))
    options.add_argument("--automation")
    command = [program("Xvfb"), "-displayfd", "1", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            shown = os.environ | {"DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=shown)
            with webdriver.WebKitGTK(options, service) as driver:
                yield driver
        finally:
            screen.terminate()


def tapped(driver, selector):
    """Whether it was there to be tapped. An update may take it away at any moment."""
    try:
        shown = [e for e in driver.find_elements(By.CSS_SELECTOR, selector) if e.is_displayed()]
        return bool(shown) and shown[0].click() is None
    except WebDriverException:
        return False


@pytest.mark.parametrize("engine", [firefox, webkit])
def test_a_guest_plays_from_the_invite_to_the_winner(server, engine):
    [ana] = server.guests("Ana")
    game = ana.create(rules={"dice": 2}, max_players=2, starts_when_full=True)
    with engine() as driver:
        driver.set_window_size(450, 850)
        driver.get(f"{server.origin}/join/{game['invite']}")
        driver.find_element(By.NAME, "player_name").send_keys("Iñaki")
        eventually(lambda: tapped(driver, ".dock button"))
        eventually(lambda: ana.see(game)["status"] == "playing")

        def is_over():
            if (seen := ana.see(game))["status"] != "playing":
                return True
            if seen["round"]["turn"] == 0:
                # A bid that he can raise, so that he both bids and calls.
                raises = seen["round"]["number"] == 1 and len(seen["round"]["bids"]) < 3
                opens = not seen["round"]["bids"]
                least = seen["you"]["legal"]["least"].get("6")
                ana.move(game, f"{least}x6" if raises or opens else "dudo")
            elif not tapped(driver, "#skip, #missed[open] .button"):
                if len(seen["round"]["bids"]) < (2 if seen["round"]["number"] == 1 else 1):
                    if not tapped(driver, "#bid:has(:checked) #confirm"):
                        tapped(driver, "#bid label")
                elif not tapped(driver, ".calls button[value=dudo]"):
                    tapped(driver, ".calls .dudo summary")
            return False

        eventually(is_over, seconds=90)
        eventually(lambda: tapped(driver, "#skip") or driver.find_elements(By.CLASS_NAME, "podium"))
        assert eventually(lambda: "Iñaki" in driver.page_source.partition("podium")[2])
    assert 1 in [each["seat"] for each in ana.events(game, "bid")]
    assert 1 in [each["caller"] for each in ana.events(game, "reveal")]
