from argparse import ArgumentParser
from collections.abc import Callable
from typing import Any

from django.core.management import BaseCommand, CommandError

from dudo_site import checkups
from games.management.players import player_named


class Command(BaseCommand):
    help = "Says who can reach the site, how players are told of their turn, and what to change."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--mail-to", metavar="ADDRESS", help="send a test mail")
        parser.add_argument("--push-to", metavar="PLAYER", help="send a test to their devices")

    def handle(self, *args: Any, mail_to: str | None, push_to: str | None, **options: Any) -> None:
        if not self._tried("database", checkups.database):
            raise CommandError("The rest was not tried, since it needs the database.")
        player = player_named(push_to) if push_to else None
        well = [
            self._tried("address", checkups.address),
            self._tried("mail", lambda: checkups.mail(mail_to)),
            self._tried("push", lambda: checkups.pushing(player)),
            self._tried("chats", checkups.chats),
        ]
        self.stdout.write("\nWho can reach this site?")
        try:
            self.stdout.write(f"  {checkups.who_can_reach_it()}")
        except checkups.UnwellError as fault:
            self.stdout.write(f"CHANGE  {fault}")
            well.append(False)
        told = ["How are players told of their turn?", *checkups.how_players_are_told()]
        self.stdout.write("\n  ".join(told))
        if not all(well):
            raise CommandError("Change what is marked, restart the server, and run this again.")

    def _tried(self, part: str, checkup: Callable[[], str]) -> bool:
        try:
            self.stdout.write(f"ok      {part}: {checkup()}")
        except checkups.UnwellError as fault:
            self.stdout.write(f"CHANGE  {part}: {fault}")
            return False
        return True
