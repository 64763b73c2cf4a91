from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from games.bots.puzzles import number_on


# At any hour, one of these is on another date than UTC.
@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_a_first_visit_gets_the_puzzle_of_the_phones_own_day(phone, zone):
    page = phone(timezone_id=zone).page
    page.goto("/puzzle/", wait_until="commit")
    number = number_on(datetime.now(ZoneInfo(zone)).date())
    expect(page.locator("h1")).to_contain_text(f"Puzzle {number} ")
    page.get_by_label("Dudo", exact=True).check()
    page.get_by_role("button", name="Answer").tap()
    expect(page.locator("#record dd").first).to_have_text("1")
    expect(page.get_by_text("The next one comes at your midnight.")).to_be_visible()
