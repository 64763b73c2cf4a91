"""One player's phone."""

import re

from tests.support.waiting import eventually

HOST = "dudo.test"

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--no-proxy-server",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    f"--host-resolver-rules=MAP {HOST} 127.0.0.1",
]

# What Chromium says of every plain-HTTP page, and of every answer that is not a success.
EXPECTED = re.compile("Cross-Origin-Opener-Policy|Failed to load resource|^htmx:|^Response Status")


class Phone:
    def __init__(self, browser, port, *, host=HOST, size=(360, 740), **options):
        self.origin = f"http://{host}:{port}"
        viewport = dict(zip(("width", "height"), size, strict=True))
        usual = {"viewport": viewport, "has_touch": True, "is_mobile": True}
        self.context = browser.new_context(base_url=self.origin, **usual | options)
        self.complaints = []
        self.new_tab()

    def new_tab(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.complaints.append(error.stack or str(error)))
        self.page.on("console", self._hear)

    def sign_in_as(self, player):
        self.page.goto(f"/account/sign-in/?code={player.ok('POST', '/me/transfer-code/')['code']}")
        self.page.locator("[name=code]").press("Enter")
        self.page.wait_for_url("/")
        # Or the guard against a second tap would still be running on the page under test.
        self.page.evaluate("sessionStorage.removeItem('dudo:deaf-until')")

    def open_table(self, game, route=""):
        self.page.goto(f"/t/{game['id']}/{route}")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name)

    def link(self, name):
        return self.page.get_by_role("link", name=name)

    def find(self, selector):
        return self.page.locator(selector)

    def bid(self, move=None):
        self.find(f"[name=move][value='{move}']" if move else "#bid [name=move]").first.tap()
        self.find("#confirm").tap()

    def call(self, name):
        self.find(f".calls .{name} summary").tap()
        self.find(f".calls button[value={name}]").tap()

    def catch_up(self):
        """Taps past whatever is being played or was missed, until the hand is back."""
        onward = self.find("#skip:visible, #missed[open] .button")

        def is_there():
            if onward.count():
                onward.first.dispatch_event("click")
            return not onward.count() and self.find("#hand").is_visible()

        eventually(is_there)
        return self

    def tap_where(self, selector):
        """Taps the screen there, whether or not the thing would take the tap."""
        box = self.find(selector).bounding_box()
        self.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    def _hear(self, message):
        if message.type == "error" and not EXPECTED.search(message.text):
            self.complaints.append(message.text)
