from typing import ClassVar

from django.conf import settings
from django.db import models
from django.utils import timezone

from games.identifiers import new_id
from games.wording.services import advice_for


class Kind(models.TextChoices):
    TURN = "turn"
    REMINDER = "reminder"
    FINAL_WARNING = "final_warning"
    TIMEOUT = "timeout"
    FINISHED = "finished"
    JOINED = "joined"
    RULES_CHANGED = "rules_changed"
    HOSTING = "hosting"
    REMOVED = "removed"
    CANCELLED = "cancelled"
    REMATCH = "rematch"
    GENTLE_REMINDER = "gentle_reminder"
    NUDGE = "nudge"
    AWAY = "away"
    PAUSED = "paused"
    RESUMED = "resumed"
    CLOSING = "closing"
    DECLINED = "declined"
    CHALLENGE = "challenge"
    BEGUN = "begun"
    UNANSWERED = "unanswered"
    EJECTED = "ejected"
    SANCTION = "sanction"
    SANCTION_LIFTED = "sanction_lifted"
    SANCTION_UNDONE = "sanction_undone"
    NAME_RESET = "name_reset"
    NAME_RESTORED = "name_restored"
    REPORT_REOPENED = "report_reopened"
    REPORT_UPHELD = "report_upheld"
    REPORT_DISMISSED = "report_dismissed"
    REPORT_CLOSED = "report_closed"
    TEST = "test"
    MAIL_OFF = "mail_off"
    PUSH_OFF = "push_off"
    ROUND = "round"
    OUT = "out"
    TALK = "talk"
    HOOK_OFF = "hook_off"
    DEALT = "dealt"
    SEASON_OVER = "season_over"
    SITTING_OUT = "sitting_out"
    ORGANISING = "organising"
    LEFT_OUT = "left_out"
    CLAIM = "claim"
    CLAIMED = "claimed"
    CLAIM_DECLINED = "claim_declined"
    PASSED_ON = "passed_on"
    PASSED_TO_YOU = "passed_to_you"
    CLAIM_OBJECTED = "claim_objected"
    SEASON_WAITS = "season_waits"
    FEED_OFF = "feed_off"
    FEED_FAILING = "feed_failing"
    OPENED = "opened"


ABOUT_A_TURN = (
    Kind.TURN,
    Kind.RESUMED,
    Kind.REMINDER,
    Kind.FINAL_WARNING,
    Kind.GENTLE_REMINDER,
    Kind.NUDGE,
)
OVERTAKEN_BY_THE_NEXT = (*ABOUT_A_TURN, Kind.ROUND)
"""Among the notices of these kinds, only a table's newest is worth reading."""
ONCE_A_VERSION = ("turn", "reminder", "final_warning", "timeout", "finished")


CAUSE_LENGTH = 160


class Channel(models.TextChoices):
    """The channels that have pages of their own. `games.delivery.channels.registry` lists all."""

    EMAIL = "email"
    PUSH = "push"
    HOOK = "hook"


class Service(models.TextChoices):
    NTFY = "ntfy", "ntfy"
    DISCORD = "discord"
    SLACK = "slack"
    TELEGRAM = "telegram"
    JSON = "json", "JSON"


class Notification(models.Model):
    """Something a player is told. Its words are made when it is shown."""

    # A running number would show that a turn went by with no notice, and so betray a plan.
    public_id = models.CharField(max_length=32, default=new_id)
    player = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    game = models.ForeignKey("games.Game", models.CASCADE, null=True, related_name="+")
    club = models.ForeignKey("games.Club", models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=32)
    detail = models.JSONField(null=True, help_text="Facts for its words, by its kind.")
    version = models.PositiveIntegerField(help_text="The game's version when it was created.")
    created_at = models.DateTimeField(default=timezone.now, db_index=True)
    read_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                name="one_notice_per_turn",
                fields=["game", "version", "player", "kind"],
                condition=models.Q(kind__in=ONCE_A_VERSION),
            )
        ]
        indexes = [
            models.Index(name="unread_notices", fields=["player"], condition=models.Q(read_at=None))
        ]

    def __str__(self) -> str:
        return f"{self.kind} in {self.game_id}"


class Destination(models.Model):
    """Somewhere that a player's notices go, on any channel."""

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, related_name="destinations"
    )
    channel = models.CharField(max_length=16, default=Channel.PUSH)
    endpoint = models.TextField(
        help_text="Its address. Empty for mail, whose address allauth keeps."
    )
    digest = models.CharField(max_length=64, unique=True, help_text="A hash of the endpoint.")
    # The keys of a push subscription.
    p256dh = models.CharField(max_length=128)
    auth = models.CharField(max_length=32)
    # These two are set only for a hook.
    service = models.CharField(max_length=16, choices=Service, blank=True)
    secret = models.CharField(max_length=64, blank=True)
    failures = models.PositiveIntegerField(default=0, help_text="Failed tries in a row.")
    failing_since = models.DateTimeField(null=True)
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        db_table = "notifications_device"

    def __str__(self) -> str:
        return f"{self.channel} destination {self.pk}"


class _PushOnly(models.Manager["Device"]):
    def get_queryset(self) -> models.QuerySet["Device"]:
        return super().get_queryset().filter(channel=Channel.PUSH)


class Device(Destination):
    """A browser's subscription to push."""

    objects: ClassVar[_PushOnly] = _PushOnly()

    class Meta:
        proxy = True


class PushKey(models.Model):
    """One row: the key that signs this server's push messages."""

    pem = models.TextField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return "push key"


class Delivery(models.Model):
    """A message that is owed: a notice, or a letter such as a sign-in code."""

    class Outcome(models.TextChoices):
        SENT = "sent"
        DISCARDED = "discarded"
        FAILED = "failed"

    class Courier(models.TextChoices):
        """A set of sending threads. Each channel has its own, and all share one for retries."""

        EMAIL = "email"
        PUSH = "push"
        RETRY = "retry"

    player = models.ForeignKey(
        settings.AUTH_USER_MODEL, models.CASCADE, null=True, related_name="+"
    )
    notification = models.ForeignKey(Notification, models.CASCADE, null=True, related_name="+")
    letter = models.JSONField(null=True, help_text="Wiped once it is settled.")
    channel = models.CharField(max_length=16, default=Channel.EMAIL)
    destination = models.ForeignKey(
        Destination,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="A letter has none.",
    )
    courier = models.CharField(max_length=16, default=Courier.EMAIL)
    sending = models.BooleanField(default=False, help_text="Leased, until `due_at`.")
    put_off = models.BooleanField(default=False, help_text="Its player is asleep, or looking.")
    attempts = models.PositiveSmallIntegerField(default=0)
    due_at = models.DateTimeField(
        null=True, default=timezone.now, help_text="The next try, or the end of a sender's lease."
    )
    outcome = models.CharField(max_length=16, choices=Outcome, blank=True)
    cause = models.CharField(max_length=CAUSE_LENGTH, blank=True, help_text="Why it last failed.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        verbose_name_plural = "deliveries"
        indexes = [
            models.Index(
                name="delivery_due", fields=["due_at"], condition=models.Q(due_at__isnull=False)
            )
        ]

    def __str__(self) -> str:
        return f"{self.channel} {self.pk}"

    @property
    def is_letter(self) -> bool:
        return self.notification_id is None

    @property
    def address(self) -> Destination:
        """The destination of a notice. Do not call it for a letter, which has none."""
        if self.destination is None:
            raise ValueError(f"Delivery {self.pk} has no destination")
        return self.destination


class Feed(models.Model):
    """Where the public news of a club, or of a table and its rematches, is posted."""

    id = models.CharField(primary_key=True, max_length=32, default=new_id, editable=False)
    club = models.ForeignKey("games.Club", models.CASCADE, null=True, related_name="+")
    series = models.CharField(max_length=32, blank=True, db_index=True)
    added_by = models.ForeignKey(settings.AUTH_USER_MODEL, models.CASCADE, related_name="+")
    service = models.CharField(max_length=16, choices=Service)
    endpoint = models.TextField(help_text="A secret: whoever has it can post there.")
    secret = models.CharField(max_length=64, blank=True, help_text="Signs JSON.")
    is_off = models.BooleanField(default=False, help_text="Its address is gone.")
    not_before = models.DateTimeField(default=timezone.now, help_text="The earliest next post.")
    is_sending = models.BooleanField(default=False)
    batch_ends = models.PositiveBigIntegerField(null=True, help_text="The last post being sent.")
    failures = models.PositiveIntegerField(default=0, help_text="Failed tries in a row.")
    tried_at = models.DateTimeField(null=True)
    cause = models.CharField(max_length=CAUSE_LENGTH, blank=True, help_text="Why that try failed.")
    created_at = models.DateTimeField(default=timezone.now)

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"{self.service} feed"

    @property
    def advice(self) -> str:
        return advice_for(self.cause)


class Post(models.Model):
    """News that a feed is owed. Its words are made when it is sent."""

    class About(models.TextChoices):
        PLAY = "play"
        OPENED = "opened"
        STANDINGS = "standings"
        CHAMPION = "champion"
        TEST = "test"

    feed = models.ForeignKey(Feed, models.CASCADE, related_name="posts")
    about = models.CharField(max_length=16, choices=About)
    game = models.ForeignKey("games.Game", models.CASCADE, null=True, related_name="+")
    detail = models.JSONField(default=dict)
    due_at = models.DateTimeField()

    class Meta:
        default_permissions = ()

    def __str__(self) -> str:
        return f"post {self.pk}"
