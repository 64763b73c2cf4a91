from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.management import BaseCommand
from django.db import transaction
from django.urls import reverse

from games.accounts import codes
from games.management.players import player_named
from games.moderation.staff import audit
from games.plumbing import links


class Command(BaseCommand):
    help = "Prints a link that signs an existing player in, once, within two days."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("player", help="an id, an email address or a name")

    def handle(self, *args: Any, player: str, **options: Any) -> None:
        found = player_named(player)
        with transaction.atomic():
            code = codes.issue_link_code(found).code
            audit(None, "sign_in_link", player=found)
        self.stdout.write(f"Send this to {found.name} alone. Whoever uses it sees their dice:")
        if not settings.BASE_URL:
            self.stdout.write("(DUDO_BASE_URL is not set, so put in the address that they use.)")
        self.stdout.write(f"{links.absolute(reverse('account_login'))}?code={code}")
