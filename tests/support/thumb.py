"""A thumb that taps again because the first tap has had no answer."""

from tests.support.line import CUT_SHORT
from tests.support.waiting import eventually

FORMS = "POST (?!.*stopped-looking)"
COUNTED = (
    *("games_game", "games_seat", "games_event", "games_message", "accounts_player"),
    *("accounts_holiday", "accounts_apitoken", "moderation_report", "moderation_sanction"),
    *("moderation_auditentry", "games_club", "games_member", "games_season", "games_handover"),
    *("notifications_feed", "notifications_device", "games_puzzleanswer"),
)


def _tap(devtools, box):
    """Other ways to tap wait for the page's receipt, for ever if it is just being replaced."""
    middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
    for kind in ("mousePressed", "mouseReleased"):
        press = {"type": kind, "button": "left", "clickCount": 1}
        devtools.send("Input.emulateTouchFromMouseEvent", middle | press)


class Thumb:
    def __init__(self, server, new_phone, line):
        self.server, self.new_phone, self.line = server, new_phone, line

    def picks_up(self, player=None, address="/"):
        self.phone = self.new_phone(player, over=self.line, reduced_motion="reduce")
        self.page = self.phone.page
        self.page.goto(address)
        return self

    def opens(self, game, route=""):
        self.phone.open_table(game, route)
        return self

    def unfolds(self, selector):
        self.page.locator(selector).first.evaluate("summary => summary.parentNode.open = true")
        return self

    def types(self, **fields):
        for name, text in fields.items():
            self.page.locator(f"[name={name}]:visible").first.fill(text)
        return self

    def taps_twice(self, name, *, repeat_may_act=False):
        """Both taps reach the server. The second must change nothing, and lead to no error."""
        button = self.page.locator(name) if name[0] in "#.[" else self.phone.button(name)
        button.first.tap(trial=True)
        box = button.first.bounding_box()
        devtools = self.page.context.new_cdp_session(self.page)
        earlier, arrivals = len(self.line.answered(FORMS)), []

        def note_arrival(page_or_file):
            arrivals.append(page_or_file)

        def once(check):
            return eventually(lambda: self.page.wait_for_timeout(10) or check())

        def tap(count):
            _tap(devtools, box)
            return once(lambda: self.line.answered(FORMS)[earlier + count :])[0]

        # Nothing comes back meanwhile, so the page is as it was and has none of the new cookies.
        with self.line.stalling():
            first = tap(0)
            with self.server.holding_the_clock():
                before = self._stored()
                if first.is_background:
                    with self.page.expect_event(
                        "requestfailed", lambda sent: sent.method == "POST"
                    ):
                        first.cut(CUT_SHORT)
                second = tap(1)
                after = self._stored()
            for event in ("load", "download"):
                self.page.on(event, note_arrival)
        if first.is_background:
            once(lambda: not self.page.locator(".htmx-request").count())
        else:
            once(lambda: arrivals)
        for event in ("load", "download"):
            self.page.remove_listener(event, note_arrival)
        devtools.detach()
        self.page.wait_for_load_state()
        assert second.request == first.request, name
        assert max(first.status, second.status) < 400, f"{name}: {self.page.inner_text('body')}"
        changed = {key: (before[key], now) for key, now in after.items() if now != before[key]}
        assert repeat_may_act or not changed, f"{name} acted twice: {changed}"
        return self

    def _stored(self):
        counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in COUNTED)
        codes = self.server.sql("SELECT digest FROM accounts_signincode ORDER BY digest")
        days = "(SELECT sum(days) FROM accounts_holiday)"
        [row] = self.server.sql(f"SELECT {counts}, {days}")
        return dict(zip((*COUNTED, "days of holiday"), row, strict=True)) | {"codes": codes}
