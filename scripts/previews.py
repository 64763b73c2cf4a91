"""Draws the pictures that chats show for a link. Run it with the tests' Python and Chromium."""

import os
import shutil
from pathlib import Path

import django
from django.conf import settings
from django.utils import translation
from playwright.sync_api import sync_playwright

from games.wording.sharing import words_on_pictures

IMAGES = Path(__file__).resolve().parent.parent / "games/static/games/img"
PIPS = {1: [(0, 0)], 5: [(0, 0), (-1, -1), (1, -1), (-1, 1), (1, 1)]}


def die(face: int, x: int, y: int, turn: int) -> str:
    colour, radius = ("#a83420", 15) if face == 1 else ("#2b1a10", 9)
    pips = "".join(
        f'<circle cx="{25 * across}" cy="{25 * down}" r="{radius}" fill="{colour}"/>'
        for across, down in PIPS[face]
    )
    body = '<rect x="-48" y="-48" width="96" height="96" rx="18" fill="#fffaf0"/>'
    return f'<g transform="translate({x} {y}) rotate({turn})">{body}{pips}</g>'


def picture(caption: str, motto: str) -> str:
    """All that matters is in the middle square, to which some chats crop it."""
    cup = (IMAGES / "cup.svg").read_text().replace("<svg ", '<svg width="200" height="220" ', 1)
    return f"""<body style="margin: 0"><svg width="1200" height="630" text-anchor="middle"
        font-family="Georgia, 'Noto Serif', 'DejaVu Serif', serif" style="display: block">
        <pattern id="weave" width="90" height="30" patternUnits="userSpaceOnUse">
        <path fill="#8f2a19" d="M0 0h90v30H0z"/><path fill="#e7b44c" d="m22 2 17 13-17 13L5 15z"/>
        <path fill="#2a9187" d="m67 2 17 13-17 13-17-13z"/></pattern>
        <rect width="1200" height="630" fill="#2b1a10"/>
        <path fill="url(#weave)" d="M0 0h1200v30H0zM0 600h1200v30H0z"/>
        <g transform="translate(320 90) rotate(-12)">{cup}</g>
        {die(5, 630, 235, 12)}{die(1, 735, 170, -9)}{die(5, 830, 245, 24)}
        <text x="600" y="420" font-size="112" font-weight="bold" fill="#e7b44c">Dudo</text>
        <text x="600" y="496" font-size="52" fill="#fbf3df">{caption}</text>
        <text x="600" y="556" font-size="32" fill="#e3cfae">{motto}</text></svg>"""


if __name__ == "__main__":
    os.environ["DJANGO_SETTINGS_MODULE"] = "tests.settings"
    django.setup()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1200, "height": 630})
        for language, _name in settings.LANGUAGES:
            with translation.override(language):
                for kind, words in words_on_pictures().items():
                    page.set_content(picture(*words))
                    page.screenshot(path=IMAGES / "previews" / f"{kind}-{language}.png")
