"""Every kind of row that points at a player, and what becomes of it.

Merging, deleting, downloading and housekeeping all read this list, and a test holds it against the
models.
"""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime, timedelta
from enum import Enum, auto
from typing import Any

from allauth.account.models import EmailAddress
from django.contrib.admin.models import LogEntry
from django.contrib.sessions.models import Session
from django.db.models import Exists, Model, OuterRef, Q, QuerySet
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts.models import ApiToken, Browser, Departure, Holiday, Player, SignInCode
from games.models import (
    Club,
    Event,
    Handover,
    Member,
    Message,
    PuzzleAnswer,
    Receipt,
    Seat,
    ShelvedNotes,
)
from games.moderation.models import Block, Report, Sanction
from games.notifications.models import (
    ONCE_A_VERSION,
    Channel,
    Delivery,
    Destination,
    Feed,
    Notification,
)

OLD_RECEIPT = timedelta(days=30)
OLD_NOTICE = OLD_HANDOVER = timedelta(days=90)
OLD_DELIVERY = timedelta(days=7)


class Fate(Enum):
    KEEP = auto()
    DELETE = auto()


KEEP, DELETE = Fate.KEEP, Fate.DELETE
Erasure = Fate | Mapping[str, Any]
"""What happens to a row: it is kept, deleted, or updated with these values."""


@dataclass(frozen=True, slots=True)
class Download:
    key: str
    fields: str
    only: Q = field(default_factory=Q)
    flat: bool = False


@dataclass(frozen=True, slots=True)
class Rows:
    model: type[Model]
    pointer: str = "player"
    _: KW_ONLY
    at_lock_out: Erasure = KEEP
    """Applies when the player can never sign in again: after a merge, and at deletion too."""
    at_deletion: Erasure = KEEP
    moves: Callable[[Player, Player], Q] | None = None
    """Which of a guest's rows a merge gives to the account."""
    download: Download | None = None
    keeps_a_guest: bool = False
    """Whether such a row keeps housekeeping from deleting an idle guest."""
    stale: Callable[[datetime], Q] | None = None
    """Which rows, of anyone's, housekeeping deletes."""

    @property
    def everyones(self) -> QuerySet[Any]:
        return self.model._base_manager.all()

    def of(self, player: Player | OuterRef) -> QuerySet[Any]:
        return self.everyones.filter(**{self.pointer: player})


def _all(guest: Player, into: Player) -> Q:
    return Q()


def _unless_both_sat_there(guest: Player, into: Player) -> Q:
    """By now the guest has seats only where both sat. Notices there could clash, so they stay."""
    return ~Q(kind__in=ONCE_A_VERSION, game__in=guest.seats.values("game"))


def _new_blocks(other: str, pointer: str) -> Callable[[Player, Player], Q]:
    def movable(guest: Player, into: Player) -> Q:
        already = Block.objects.filter(**{pointer: into}).values(other)
        return ~Q(**{other: into}) & ~Q(**{f"{other}__in": already})

    return movable


def _unless_both_answered(guest: Player, into: Player) -> Q:
    return ~Q(number__in=PuzzleAnswer.objects.filter(player=into).values("number"))


_ADDED_BY_HAND = ~Q(channel=Channel.EMAIL)

# Sanctions, reports and blocks move with a merge, so that merging cannot be used to shed them.
APART_FROM_TABLES = (
    Rows(EmailAddress, "user", at_lock_out=DELETE, keeps_a_guest=True),
    Rows(
        SignInCode, at_lock_out=DELETE, keeps_a_guest=True, stale=lambda now: Q(expires_at__lt=now)
    ),
    Rows(
        Browser,
        at_lock_out=DELETE,
        download=Download("browsers", "name last_seen"),
        stale=lambda now: ~Q(Exists(Session.objects.filter(pk=OuterRef("session_key")))),
    ),
    Rows(
        Destination,
        at_lock_out=DELETE,
        moves=lambda guest, into: _ADDED_BY_HAND,
        download=Download("push_devices", "created_at channel service", _ADDED_BY_HAND),
    ),
    Rows(
        ApiToken, at_lock_out=DELETE, download=Download("tokens", "name scope created_at last_used")
    ),
    Rows(Holiday, at_deletion=DELETE, moves=_all, download=Download("holidays", "starts_at days")),
    Rows(
        Block,
        "blocker",
        at_lock_out=DELETE,
        moves=_new_blocks("blocked", "blocker"),
        download=Download("blocked", "blocked__public_id", flat=True),
    ),
    Rows(Block, "blocked", at_lock_out=DELETE, moves=_new_blocks("blocker", "blocked")),
    Rows(
        Sanction,
        at_deletion=DELETE,
        moves=_all,
        download=Download("sanctions", "kind reason created_at until names lifted_at undone_at"),
        keeps_a_guest=True,
    ),
    Rows(Report, "subject", at_deletion=DELETE, moves=_all, keeps_a_guest=True),
    Rows(
        Report,
        "reporter",
        at_deletion={"reason": ""},
        moves=_all,
        download=Download("reports", "game club about reason created_at resolved_at"),
        keeps_a_guest=True,
    ),
    Rows(
        Delivery,
        at_lock_out=DELETE,
        stale=lambda now: Q(due_at=None, created_at__lt=now - OLD_DELIVERY),
    ),
    Rows(
        Notification,
        at_lock_out=DELETE,
        moves=_unless_both_sat_there,
        download=Download("notices", "kind game club detail created_at read_at"),
        stale=lambda now: Q(created_at__lt=now - OLD_NOTICE),
    ),
    Rows(Receipt, at_lock_out=DELETE, stale=lambda now: Q(created_at__lt=now - OLD_RECEIPT)),
    # A place moves under its club's lock. Its titles outlive the account.
    Rows(
        Member,
        download=Download("clubs", "club club__name is_organiser sits_out joined_at left_at"),
        keeps_a_guest=True,
    ),
    Rows(Club, "named_by", at_deletion={"named_by": None}, moves=_all),
    Rows(
        Handover,
        "former",
        moves=lambda guest, into: ~Q(taker=into),
        download=Download("handed_over", "member__club seat__game status created_at"),
        keeps_a_guest=True,
        stale=lambda now: Q(created_at__lt=now - OLD_HANDOVER),
    ),
    Rows(
        Handover,
        "taker",
        moves=lambda guest, into: ~Q(former=into),
        download=Download("taken_over", "member__club seat__game status created_at"),
        keeps_a_guest=True,
    ),
    Rows(
        Feed,
        "added_by",
        at_lock_out=DELETE,
        moves=_all,
        download=Download("feeds", "club service created_at"),
    ),
    Rows(
        PuzzleAnswer,
        at_lock_out=DELETE,
        moves=_unless_both_answered,
        download=Download("puzzles", "number move is_best on_the_day created_at"),
        keeps_a_guest=True,
    ),
    Rows(Departure, keeps_a_guest=True),
    Rows(Departure, "into", keeps_a_guest=True),
    Rows(Player.groups.through, at_lock_out=DELETE),
    Rows(Player.user_permissions.through, at_lock_out=DELETE),
    Rows(TOTPDevice, "user", at_lock_out=DELETE),
    # Django's own log stays empty, since no page of admin edits a row.
    Rows(LogEntry, "user"),
)

AT_TABLES = (
    Rows(
        Message,
        at_deletion=DELETE,
        moves=_all,
        download=Download("messages", "game text taunt hidden at"),
    ),
    Rows(
        ShelvedNotes,
        at_lock_out=DELETE,
        moves=lambda guest, into: (
            ~Q(game__in=ShelvedNotes.objects.filter(player=into).values("game"))
        ),
        download=Download("shelved_notes", "game notes"),
    ),
    Rows(Event, "actor", at_deletion={"actor": None}, moves=_all),
    # A seat moves under its table's lock, and is downloaded with its game.
    Rows(
        Seat,
        at_lock_out={"notes": "", "plans": None, "looked_at": None},
        at_deletion={"counts": None, "rating": None},
        keeps_a_guest=True,
    ),
)

PLAYER_ROWS = (*APART_FROM_TABLES, *AT_TABLES)
