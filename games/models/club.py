from django.conf import settings
from django.db import models
from django.utils import timezone
from django.utils.translation import gettext as _

from games.identifiers import INVITE_LENGTH, digest, new_id, new_invite, text_from
from games.values.clubs import CLUB_NAME_LENGTH, SitsOut
from games.values.house_rules import HouseRules


class Club(models.Model):
    """A group that shares one invite link. Its row is the lock for its members and seasons."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    name = models.CharField(max_length=CLUB_NAME_LENGTH)
    named_by = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.SET_NULL, null=True, related_name="+"
    )
    invite = models.CharField(max_length=32, unique=True, default=new_invite)
    house_rules = models.JSONField(default=dict, help_text="A `preset`, and `rules` to change.")
    time_zone = models.CharField(max_length=64, default="UTC")
    created_at = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return self.title

    @property
    def title(self) -> str:
        """The club's name, or a translated "Club" if the name has been erased."""
        return self.name or _("Club")

    @property
    def house(self) -> HouseRules:
        return HouseRules(**self.house_rules)

    @property
    def watch_key(self) -> str:
        """A key for viewing standings and games. The invite cannot be worked out from it."""
        return text_from(bytes.fromhex(digest(f"watch {self.invite}")), INVITE_LENGTH)

    @property
    def present(self) -> "models.QuerySet[Member]":
        return Member.objects.filter(club=self, left_at=None).order_by("pk")


class Member(models.Model):
    """A place in a club. Its points, titles and role stay with it when it changes hands."""

    club = models.ForeignKey(Club, models.CASCADE, related_name="members")
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.PROTECT, related_name="+")
    is_organiser = models.BooleanField(default=False)
    sits_out = models.CharField(max_length=16, choices=SitsOut, blank=True)
    joined_at = models.DateTimeField(default=timezone.now)
    left_at = models.DateTimeField(null=True)
    was_removed = models.BooleanField(default=False, help_text="Bars rejoining by this link.")

    class Meta:
        constraints = [models.UniqueConstraint(name="one_place", fields=["club", "player"])]

    def __str__(self) -> str:
        return self.player.shown_name
