import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction

from games.accounts.models import Player

PERMISSIONS = ("view_game", "cancel_game", "view_seat", "view_event", "view_player")


class Command(BaseCommand):
    help = "Makes a moderator and prints their password. Run it again for a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", help="what they type to sign in at /admin/")

    def handle(self, *args: Any, username: str, **options: Any) -> None:
        username = Player.normalize_username(username.strip())
        if not username:
            raise CommandError("Give the moderator a name to sign in with.")
        try:
            Player._meta.get_field("username").clean(username, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        call_command("migrate", interactive=False, verbosity=0)
        password = secrets.token_urlsafe(12)
        with transaction.atomic():
            moderators, _ = Group.objects.get_or_create(name="Moderators")
            moderators.permissions.add(*Permission.objects.filter(codename__in=PERMISSIONS))
            moderator, _ = Player.objects.get_or_create(
                username=username, defaults={"name": username}
            )
            moderator.is_staff = True
            moderator.set_password(password)
            moderator.save()
            moderator.groups.add(moderators)
        self.stdout.write(f"{username} can sign in at /admin/ with the password: {password}")
