"""Moderators, and what they do, through admin's own forms."""

from io import StringIO

from bs4 import BeautifulSoup
from django.core.management import call_command
from django.test import Client

from dudo_site.admin_site import GAVE_PASSWORD
from games.accounts.models import Player

ADDRESSES = {
    "club": "/admin/games/club",
    "game": "/admin/games/game",
    "player": "/admin/accounts/player",
    "report": "/admin/moderation/report",
    "sanction": "/admin/moderation/sanction",
}
NO_ISOLATES = str.maketrans("", "", "\u2068\u2069")


def row_of(player):
    return Player.objects.get(public_id=player.id)


def signed_in(user):
    """As if they had given admin their password."""
    client = Client()
    client.force_login(user)
    session = client.session
    session[GAVE_PASSWORD] = True
    session.save()
    return client


class Preview:
    """What admin says that a decision will do, and the button that does it."""

    def __init__(self, client, address, answer):
        self.client, self.address = client, address
        self.page = BeautifulSoup(answer.content, "html.parser")
        assert self.page.select(".preview"), self.page.select(".errorlist")
        self.changes, self.for_good, self.stays = (
            " ".join(each.text for each in self.page.select(f"#{part} li")).translate(NO_ISOLATES)
            for part in ("changes", "for-good", "stays")
        )

    def confirm(self):
        """Gives nothing if it was done, and otherwise the preview that took its place."""
        fields = {each["name"]: each["value"] for each in self.page.select(".preview [name]")}
        answer = self.client.post(self.address, fields)
        return None if answer.status_code == 302 else Preview(self.client, self.address, answer)


class Staff:
    def __init__(self, user):
        self.client = signed_in(user)

    @classmethod
    def moderator(cls, username="mod", player=None):
        promoting = ["--player", player.id] if player else []
        call_command("make_moderator", username, *promoting, stdout=StringIO())
        return cls(Player.objects.get(username=username))

    def do(self, kind, pk, deed, reason="Because", **fields):
        """Gives what admin refused it with, which is empty if it was done."""
        answer = self.client.post(f"{ADDRESSES[kind]}/{pk}/{deed}/", {"reason": reason, **fields})
        if answer.status_code == 302 and "/login/" not in answer.url:
            return ""
        complaints = BeautifulSoup(answer.content, "html.parser").select(".errorlist li")
        return " ".join(each.text for each in complaints) or str(answer.status_code)

    def preview(self, kind, pk, deed, reason="Because", **fields):
        address = f"{ADDRESSES[kind]}/{pk}/{deed}/"
        asked = {"reason": reason, "preview": "1", **fields}
        return Preview(self.client, address, self.client.post(address, asked))

    def sanction(self, player, verdict, **fields):
        return self.do("player", row_of(player).pk, "sanction", verdict=verdict, **fields)

    def read(self, address):
        return " ".join(BeautifulSoup(self.client.get(address).content, "html.parser").text.split())
