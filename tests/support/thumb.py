"""A thumb that taps twice, on a slow line."""

import itertools

from tests.support.waiting import eventually

GAPS_MS = itertools.cycle((150, 300, 450))
# Between the gaps, so that some second taps land on the old page and some on the new.
SLOW = {"offline": False, "latency": 200, "downloadThroughput": -1, "uploadThroughput": -1}
# A busy machine can deliver the second tap so late that it is a tap of its own, and rightly acts.
DROP_A_LATE_SECOND_TAP = """addEventListener("click", (event) => {
    if (event.detail !== 2) return sessionStorage.setItem("thumb:tapped-at", Date.now());
    if (Date.now() - sessionStorage.getItem("thumb:tapped-at") < 550) return;
    event.preventDefault();
    event.stopImmediatePropagation();
}, true)"""
COUNTED = (
    *("games_game", "games_seat", "games_event", "games_message", "accounts_player"),
    *("accounts_holiday", "accounts_apitoken", "moderation_report", "moderation_sanction"),
    *("moderation_auditentry", "games_club", "games_member", "games_season", "games_handover"),
    *("notifications_feed", "notifications_device", "games_puzzleanswer"),
)


def _tap(line, box, count):
    """Other ways to tap wait for the page's receipt, for ever if it is just being replaced."""
    middle = {"x": round(box["x"] + box["width"] / 2), "y": round(box["y"] + box["height"] / 2)}
    for kind in ("mousePressed", "mouseReleased"):
        press = {"type": kind, "button": "left", "clickCount": count}
        line.send("Input.emulateTouchFromMouseEvent", middle | press)


class Thumb:
    def __init__(self, server, new_phone):
        self.server, self.new_phone = server, new_phone

    def picks_up(self, player=None, address="/"):
        self.phone = self.new_phone(player, reduced_motion="reduce")
        self.page = self.phone.page
        self.phone.context.add_init_script(DROP_A_LATE_SECOND_TAP)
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
        """One request must leave. Sent again, as with no JavaScript, it must change nothing."""
        button = self.page.locator(name) if name[0] in "#.[" else self.phone.button(name)
        button.first.tap(trial=True)
        box = button.first.bounding_box()
        line = self.page.context.new_cdp_session(self.page)
        line.send("Network.enable")
        line.send("Network.emulateNetworkConditions", SLOW)
        sent, answers, arrivals = [], [], []

        def note(request):
            if request.method == "POST" and "looked-away" not in request.url:
                sent.append(request)

        def note_answer(response):
            if response.request in sent:
                answers.append(response.status)

        def note_arrival(page_or_file):
            arrivals.append(page_or_file)

        def is_over():
            self.page.wait_for_timeout(10)
            return answers and (arrivals or not sent[0].is_navigation_request())

        listeners = {"request": note, "response": note_answer}
        listeners |= dict.fromkeys(("load", "download"), note_arrival)
        for event, listener in listeners.items():
            self.page.on(event, listener)
        for count, pause in enumerate((next(GAPS_MS), 500), 1):
            _tap(line, box, count)
            self.page.wait_for_timeout(pause)
        # Playwright's own wait for a request's response has no time limit.
        eventually(is_over, seconds=30)
        assert answers[0] < 400, name
        line.detach()
        self.page.wait_for_load_state()
        for event, listener in listeners.items():
            self.page.remove_listener(event, listener)
        assert len(sent) == 1, f"{name} sent {[each.url for each in sent]}"
        if not repeat_may_act:
            before = self._stored()
            assert self._sent_again(sent[0]) < 500
            assert self._stored() == before, name
        return self

    def _sent_again(self, request):
        script = """async ([address, body]) => {
            body = new URLSearchParams(body);
            const token = document.cookie.match(/dudo_csrf=(\\w+)/)?.[1];
            const unsent = body.get("csrfmiddlewaretoken");
            for (const each of [unsent, token]) {
                if (each) body.set("csrfmiddlewaretoken", each);
                const signal = AbortSignal.timeout(30000);
                const how = { method: "POST", body, redirect: "manual", signal };
                const { status } = await fetch(address, how);
                if (status !== 403) return status;
            }
            return 403;
        }"""
        # From a tab of its own, since the page may load itself afresh at any moment.
        with self.page.context.new_page() as tab:
            tab.goto("/offline/")
            return tab.evaluate(script, [request.url, request.post_data])

    def _stored(self):
        counts = ", ".join(f"(SELECT count(*) FROM {table})" for table in COUNTED)
        codes = self.server.sql("SELECT digest FROM accounts_signincode ORDER BY digest")
        days = "(SELECT sum(days) FROM accounts_holiday)"
        return self.server.sql(f"SELECT {counts}, {days}"), codes
