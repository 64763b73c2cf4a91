from datetime import datetime, time
from typing import Any, ClassVar
from zoneinfo import ZoneInfo

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.contrib.auth.models import PermissionsMixin
from django.contrib.auth.validators import UnicodeUsernameValidator
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.identifiers import new_id
from games.values.emblems import Emblem
from games.values.names import DELETED_NAME, PLAYER_NAME_LENGTH, marked
from games.values.pairing import Challengers
from games.values.quiet_hours import QuietHours
from games.values.ratings import FIRST_MU, FIRST_SIGMA


class PlayerManager(BaseUserManager["Player"]):
    def create_guest(self, name: str, **fields: Any) -> "Player":
        guest = self.model(name=name, **fields)
        guest.set_unusable_password()
        guest.save()
        return guest

    def create_superuser(self, username: str, password: str | None = None) -> "Player":
        owner = self.model(username=username, name=username, is_staff=True, is_superuser=True)
        owner.set_password(password)
        owner.save()
        return owner


class FaceNames(models.TextChoices):
    PLAIN = "plain"
    TRADITIONAL = "traditional"


class Player(AbstractBaseUser, PermissionsMixin):
    """Anyone who sits at a table or works in admin. A guest is a player like any other."""

    public_id = models.CharField(max_length=32, unique=True, default=new_id, editable=False)
    name = models.CharField(max_length=PLAYER_NAME_LENGTH)
    name_is_chosen = models.BooleanField(default=True, help_text="False until one is typed.")
    renamed_at = models.DateTimeField(null=True, help_text="Of two alike, the newer is numbered.")
    username = models.CharField(
        max_length=PLAYER_NAME_LENGTH,
        unique=True,
        null=True,
        blank=True,
        validators=[UnicodeUsernameValidator()],
        help_text="Only staff have one, to sign in to admin.",
    )
    is_active = models.BooleanField(default=True)
    is_staff = models.BooleanField(default=False)
    is_program = models.BooleanField(default=False, help_text="Declared at sign-up, for good.")
    challenges_from = models.CharField(
        max_length=16, choices=Challengers, default=Challengers.KNOWN
    )
    created_at = models.DateTimeField(default=timezone.now)
    language = models.CharField(max_length=8, blank=True)
    time_zone = models.CharField(max_length=64, blank=True, help_text="Empty until it is known.")
    face_names = models.CharField(max_length=16, choices=FaceNames, default=FaceNames.PLAIN)
    animal = models.CharField(max_length=16, blank=True, help_text="Empty until one is chosen.")
    colour = models.CharField(max_length=16, blank=True, help_text="Empty until one is chosen.")
    odds_hint = models.BooleanField(default=False)
    quiet_from = models.TimeField(default=time(23))
    quiet_until = models.TimeField(default=time(7), help_text="The same as `quiet_from` for none.")
    talk_notices = models.BooleanField(default=False)
    topics_off = models.JSONField(default=dict, help_text="By channel.")
    holiday_until = models.DateTimeField(null=True)
    mu = models.FloatField(default=FIRST_MU)
    sigma = models.FloatField(default=FIRST_SIGMA)
    rating = models.IntegerField(null=True, db_index=True, help_text="Once a rated game has ended.")
    last_seen = models.DateField(default=timezone.localdate, db_index=True)
    # These three are copied from the sanctions in force, so that checking them needs no query.
    muted_until = models.DateTimeField(null=True)
    suspended_until = models.DateTimeField(null=True)
    is_banned = models.BooleanField(default=False)
    signup_key = models.CharField(
        max_length=64,
        unique=True,
        null=True,
        blank=True,
        editable=False,
        help_text="Makes a form that was sent twice create one guest.",
    )

    objects: ClassVar[PlayerManager] = PlayerManager()

    USERNAME_FIELD = "username"

    def __str__(self) -> str:
        return self.name

    @property
    def shown_name(self) -> str:
        return marked(self.plain_name, is_program=self.is_program)

    @property
    def plain_name(self) -> str:
        """The player's name, or "Guest" or "Deleted player" in the reader's language."""
        if not self.is_active and self.name == DELETED_NAME:
            return _("Deleted player")
        return self.name if self.name_is_chosen else _("Guest")

    @property
    def quiet_hours(self) -> QuietHours:
        zone = ZoneInfo(self.time_zone) if self.time_zone else None
        return QuietHours(zone, self.quiet_from, self.quiet_until)

    @property
    def emblem(self) -> Emblem:
        given = Emblem.numbered(self.pk)
        return Emblem(self.animal or given.animal, self.colour or given.colour)

    @property
    def devices(self) -> models.QuerySet[Any]:
        """The browsers in which the player has turned on push notices."""
        return self.destinations.filter(channel="push")

    def note_visit(self) -> None:
        if self.last_seen != timezone.localdate():
            Player.objects.filter(pk=self.pk).update(last_seen=timezone.localdate())

    def holiday_end(self, now: datetime) -> datetime | None:
        return self.holiday_until if self.holiday_until and self.holiday_until > now else None


class Holiday(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="holidays")
    starts_at = models.DateTimeField()
    days = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.days} days from {self.starts_at:%Y-%m-%d}"


class Browser(models.Model):
    """A signed-in session, as it appears in the player's list of browsers."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="browsers")
    session_key = models.CharField(max_length=40, unique=True)
    name = models.CharField(max_length=40, blank=True)
    last_seen = models.DateField()

    def __str__(self) -> str:
        return self.name


class ApiToken(models.Model):
    NAME_LENGTH = 40

    class Scope(models.TextChoices):
        PLAY = "play"
        READ = "read"

    player = models.ForeignKey(Player, models.CASCADE, related_name="tokens")
    digest = models.CharField(max_length=64, unique=True)
    name = models.CharField(max_length=NAME_LENGTH, blank=True)
    scope = models.CharField(max_length=16, choices=Scope, default=Scope.PLAY)
    last_used = models.DateField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"token {self.pk}"


class SignInCode(models.Model):
    """A way to sign in that needs no mail. A player has one of each kind at most."""

    class Kind(models.TextChoices):
        TRANSFER = "transfer"
        RECOVERY = "recovery"
        LINK = "link"

    player = models.ForeignKey(Player, models.CASCADE, related_name="codes", db_index=False)
    kind = models.CharField(max_length=16, choices=Kind)
    digest = models.CharField(max_length=64, unique=True)
    expires_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(name="one_code_per_kind", fields=["player", "kind"])]

    def __str__(self) -> str:
        return f"{self.kind} code"


class Departure(models.Model):
    """A deletion or a merge that has begun. Housekeeping finishes one that was cut short."""

    player = models.OneToOneField(Player, models.CASCADE, related_name="+")
    into = models.ForeignKey(Player, models.CASCADE, null=True, related_name="+")
    began_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"departure {self.pk}"
