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

CROWDED = """() => {
    const name = (element) => element.outerHTML.slice(0, 70);
    const shown = (element) => {
        let {left, right, top, bottom} = element.getBoundingClientRect();
        let layer = null;
        for (let around = element; around; around = around.parentElement) {
            const style = getComputedStyle(around), box = around.getBoundingClientRect();
            if (["fixed", "sticky"].includes(style.position) || around.matches(":popover-open, dialog")) layer ??= around;
            if (around === element || !/auto|scroll/.test(style.overflow)) continue;
            [top, bottom] = [Math.max(top, box.top), Math.min(bottom, box.bottom)];
            if (around.scrollWidth > around.clientWidth) [left, right] = [Math.max(left, box.left), Math.min(right, box.right)];
        }
        return {element, left, right, top, bottom, layer};
    };
    const controls = [...document.querySelectorAll("a, button, input, select, textarea, summary")]
        .filter((each) => each.checkVisibility({visibilityProperty: true, opacityProperty: true}) && !each.closest(".sr, [inert]"))
        .map(shown).filter((box) => box.right - box.left > 2 && box.bottom - box.top > 2);
    const faults = [], page = document.documentElement;
    const widest = () => [...document.body.querySelectorAll("*")].findLast((each) => each.getBoundingClientRect().right > page.clientWidth + 1);
    if (page.scrollWidth > page.clientWidth) faults.push(`the page scrolls sideways: ${name(widest() ?? page)}`);
    controls.forEach((one, at) => {
        const isBelowTheEnd = one.bottom + scrollY > page.scrollHeight + 1;
        if (one.left < -1 || one.right > page.clientWidth + 1 || isBelowTheEnd) faults.push(`off the screen: ${name(one.element)}`);
        if (one.element.matches("button, .button") && one.element.scrollWidth > one.element.clientWidth + 1) faults.push(`spills: ${name(one.element)}`);
        for (const other of controls.slice(at + 1)) {
            const across = Math.min(one.right, other.right) - Math.max(one.left, other.left);
            const down = Math.min(one.bottom, other.bottom) - Math.max(one.top, other.top);
            // What floats over the page may cover it, since the page can be scrolled out from under.
            if (across > 2 && down > 2 && one.layer === other.layer) faults.push(`${name(one.element)} overlaps ${name(other.element)}`);
        }
    });
    return faults;
}"""

USUAL_TEXT, LARGE_TEXT = 16, 32

# So that a later scene at the same table is a second look.
READ_IT_ALL = """async () => {
    const live = document.querySelector("[data-seen]")?.dataset;
    if (live) await fetch(`${live.seen}?shown=${live.shows}`);
}"""

SIZES = [(320, 640), (375, 553), (844, 390), (768, 1024), (1280, 800)]


def with_large_text(page, picture):
    """Twice the size, set as a phone's own settings do it, at the narrowest width."""
    browser = page.context.new_cdp_session(page)
    page.set_viewport_size({"width": 320, "height": 640})
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": LARGE_TEXT}})
    assert page.evaluate("getComputedStyle(document.documentElement).fontSize") == f"{LARGE_TEXT}px"
    faults = page.evaluate(CROWDED)
    if PICTURES:
        page.screenshot(path=Path(PICTURES) / f"{picture}-large.png")
    browser.send("Page.setFontSizes", {"fontSizes": {"standard": USUAL_TEXT}})
    browser.detach()
    return faults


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
        for selector, text in scene.types.items():
            page.fill(selector, text)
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
        found += [
            f"with large text: {each}" for each in with_large_text(page, f"{scene.name}-{language}")
        ]
        page.evaluate(READ_IT_ALL)
        if found:
            faults[scene.name] = found
    assert not faults, pformat(faults, width=160)
