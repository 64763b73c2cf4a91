"""A browser with no JavaScript: it follows links and sends forms as they are written."""

from urllib.parse import urljoin

from bs4 import BeautifulSoup
from django.test import Client

from tests.support.api import whole


class Visitor:
    loads_pages_whole = True

    def __init__(self):
        self.client = Client(enforce_csrf_checks=True)

    @classmethod
    def signed_in_as(cls, player):
        code = player.ok("POST", "/me/transfer-code/")["code"]
        return cls().open("/account/sign-in/").press("Sign in", code=code).open("/")

    def open(self, address):
        return self._arrive(self.client.get(address, follow=True))

    def open_table(self, game, *route):
        return self.open("/".join(["/t", game["id"], *route, ""]))

    def follow(self, words, *, within="body"):
        return self.open(urljoin(self.address, self._named(f"{within} a", words)["href"]))

    def press(self, words, **typed):
        return self.send(*self.fill(words, **typed))

    def fill(self, words, **typed):
        """Where the form with this button goes, and what it would send."""
        button = self._named("button", words)
        form = button.find_parent("form")
        fields = {}
        for field in [*form.select("input[name], textarea[name]"), button]:
            unticked = field.get("type") in ("radio", "checkbox") and not field.has_attr("checked")
            if field.has_attr("name") and not unticked:
                usual = "on" if field.get("type") == "checkbox" else field.text.removeprefix("\n")
                fields[field["name"]] = field.get("value", usual)
        for menu in form.select("select"):
            fields[menu["name"]] = (menu.select_one("[selected]") or menu.option)["value"]
        assert typed.keys() <= {field["name"] for field in form.select("[name]")}
        action = button.get("formaction") or form.get("action") or ""
        return urljoin(self.address, action), fields | typed

    def send(self, address, fields):
        return self._arrive(self.client.post(address, fields, follow=True))

    def poll(self, stamp=None):
        """Asks for an update as the open page would."""
        live = self.page.select_one("#live")
        headers = {"HX-Request": "true", "Dudo-Stamp": stamp or live["data-stamp"]}
        return self.client.get(live["data-url"], headers=headers)

    def show(self, update):
        """Says, as the open page would, that it has played this update."""
        live = BeautifulSoup(update.content, "html.parser").select_one("#live")
        self.client.get(live["data-seen"], {"shown": live["data-shows"]})

    def text(self, selector="body"):
        return " ".join(" ".join(each.text for each in self.page.select(selector)).split())

    def values(self, selector, attribute="value"):
        return [each[attribute] for each in self.page.select(selector)]

    def _named(self, tag, words):
        found = [
            each
            for each in self.page.select(tag)
            if words in " ".join(f"{each.get('aria-label', '')} {each.text}".split())
        ]
        assert found, f"No <{tag}> says {words!r} in: {self.text()}"
        return found[0]

    def _arrive(self, response):
        self.response, self.status = whole(response), response.status_code
        self.address = response.wsgi_request.get_full_path()
        self.page = BeautifulSoup(response.content, "html.parser")
        for image in self.page.select("noscript img") if self.loads_pages_whole else ():
            assert self.client.get(image["src"]).status_code == 204
        return self
