from argparse import ArgumentParser
from typing import Any

from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command

from games.accounts import codes
from games.accounts.models import Player
from games.moderation.staff import audit
from games.values.names import clean_player_name


class Command(BaseCommand):
    help = "Makes a player, even with sign-ups closed, and prints a code that signs them in."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")

    def handle(self, *args: Any, name: str, **options: Any) -> None:
        try:
            name = clean_player_name(name)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        call_command("migrate", interactive=False, verbosity=0)
        player = Player.objects.create_guest(name)
        audit(None, "make_player", player=player)
        code = codes.issue_recovery_code(player).code
        self.stdout.write(f"{name} can sign in at /account/sign-in/ with the code: {code}")
