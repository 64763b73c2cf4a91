"""Every page and state: axe-core, the size of targets, and a layout that holds."""

import os
from pathlib import Path
from pprint import pformat

import pytest
from axe_playwright_python.sync_playwright import Axe

from tests.support.scenes import stage

PICTURES = os.environ.get("DUDO_TEST_SCREENSHOTS")

FAULTS = """() => {
    const faults = [];
    const name = (element) => element.outerHTML.slice(0, 90);
    const width = document.documentElement.clientWidth;
    if (document.documentElement.scrollWidth > width) faults.push("the page scrolls sideways");
    for (const box of document.querySelectorAll(".table, #scroller, #hand, .card, .button, button")) {
        if (box.checkVisibility() && box.scrollWidth > box.clientWidth + 1) faults.push(`spills: ${name(box)}`);
    }
    for (const control of document.querySelectorAll("a, button, input, select, textarea, summary")) {
        if (!control.checkVisibility({visibilityProperty: true})) continue;
        const target = (control.closest("label") ?? control).getBoundingClientRect();
        if (Math.min(target.width, target.height) < 43.9) faults.push(`too small: ${name(control)}`);
    }
    return faults;
}"""

OUT_OF_SIGHT = """() => [...document.querySelectorAll(".standing, .my-dice, #confirm, .calls summary")]
    .filter((part) => part.getBoundingClientRect().top < 0 || part.getBoundingClientRect().bottom > innerHeight)
    .map((part) => part.outerHTML.slice(0, 60))"""

# So that a later scene at the same table is a second look.
READ_IT_ALL = """async () => {
    const live = document.querySelector("[data-seen]")?.dataset;
    if (live) await fetch(`${live.seen}?shown=${live.shows}`);
}"""

SIZES = [(320, 640), (375, 553), (844, 390), (768, 1024), (1280, 800)]


@pytest.mark.thorough
@pytest.mark.parametrize(("language", "scheme"), [("en", "light"), ("es", "dark")])
def test_every_page(phone, server, language, scheme):
    me, scenes = stage(server, language)
    looks = {"locale": language, "color_scheme": scheme, "reduced_motion": "reduce"}
    player, stranger = phone(me, **looks), phone(**looks)
    faults = {}
    for scene in scenes:
        page = (player if scene.signed_in else stranger).page
        page.set_viewport_size({"width": 360, "height": 640})
        page.goto(scene.address)
        for selector in scene.taps:
            page.locator(selector).first.tap()
        page.locator(scene.shows).wait_for()
        page.wait_for_load_state()
        assert page.locator("html").get_attribute("lang") == language
        found = [
            f"{violation['id']}: {node['html'][:90]}"
            for violation in Axe().run(page).response["violations"]
            for node in violation["nodes"]
        ]
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            broken = page.evaluate(FAULTS) + page.evaluate(OUT_OF_SIGHT)
            found += [f"at {width}: {each}" for each in broken]
            if PICTURES:
                page.screenshot(path=Path(PICTURES) / f"{scene.name}-{language}-{width}.png")
        page.evaluate(READ_IT_ALL)
        if found:
            faults[scene.name] = found
    assert not faults, pformat(faults, width=160)
