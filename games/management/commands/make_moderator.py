import secrets
from argparse import ArgumentParser
from typing import Any

from django.contrib.auth.models import Group, Permission
from django.core.exceptions import ValidationError
from django.core.management import BaseCommand, CommandError, call_command
from django.db import transaction
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts.models import Player
from games.moderation.staff import audit

PERMISSIONS = (
    *("view_game", "view_seat", "view_event", "view_player"),
    *("view_report", "view_sanction", "view_auditentry"),
    *("moderate_game", "resolve_report"),
)


class Command(BaseCommand):
    help = (
        "Makes a moderator and prints their password. "
        "Run it again for a new password, which also clears their second factor."
    )

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username", help="what they type to sign in at /admin/")
        parser.add_argument("--player", help="the id of a player to promote, instead of a new one")
        parser.add_argument("--remove", action="store_true", help="take their rights away")

    def handle(
        self, *args: Any, username: str, player: str | None, remove: bool, **options: Any
    ) -> None:
        username = Player.normalize_username(username.strip())
        if not username:
            raise CommandError("Give the moderator a name to sign in with.")
        try:
            Player._meta.get_field("username").clean(username, None)
        except ValidationError as error:
            raise CommandError(" ".join(error.messages)) from None
        call_command("migrate", interactive=False, verbosity=0)
        if remove:
            _demote(username)
            self.stdout.write(f"{username} is no longer staff.")
        else:
            password = _promote(username, player)
            self.stdout.write(f"{username} can sign in at /admin/ with the password: {password}")


@transaction.atomic
def _promote(username: str, public_id: str | None) -> str:
    moderator = Player.objects.filter(username=username).first()
    if public_id:
        chosen = Player.objects.filter(public_id=public_id, is_active=True).first()
        if chosen is None or moderator not in (None, chosen):
            raise CommandError(f"No player has the id {public_id}, or {username} is someone else.")
        moderator = chosen
    moderator = moderator or Player(name=username)
    password = secrets.token_urlsafe(12)
    moderator.username, moderator.is_staff = username, True
    moderator.set_password(password)
    moderator.save()
    TOTPDevice.objects.filter(user=moderator).delete()
    moderators, _ = Group.objects.get_or_create(name="Moderators")
    moderators.permissions.add(*Permission.objects.filter(codename__in=PERMISSIONS))
    moderator.groups.add(moderators)
    audit(None, "make_moderator", player=moderator)
    return password


@transaction.atomic
def _demote(username: str) -> None:
    moderator = Player.objects.filter(username=username, is_staff=True).first()
    if moderator is None:
        raise CommandError(f"No staff member is called {username}.")
    moderator.is_staff = moderator.is_superuser = False
    moderator.save()
    moderator.groups.clear()
    audit(None, "remove_moderator", player=moderator)
