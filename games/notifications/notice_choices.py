"""Which notices a player wants, and by which channel. The app itself always shows them all."""

from collections.abc import Iterable, Mapping

from django.core import signing
from django.db import transaction
from django.db.models import TextChoices

from games.accounts.models import Player
from games.notifications.models import Channel, Kind


class Topic(TextChoices):
    TURNS = "turns"
    REMINDERS = "reminders"
    RESULTS = "results"
    TABLES = "tables"


KINDS: Mapping[str, tuple[Kind, ...]] = {
    Topic.TURNS: (Kind.TURN, Kind.RESUMED, Kind.ROUND, Kind.DEALT, Kind.BEGUN, Kind.CHALLENGE),
    Topic.REMINDERS: (
        Kind.REMINDER,
        Kind.FINAL_WARNING,
        Kind.GENTLE_REMINDER,
        Kind.NUDGE,
        Kind.TIMEOUT,
        Kind.AWAY,
        Kind.CLOSING,
        Kind.SITTING_OUT,
    ),
    Topic.RESULTS: (
        Kind.FINISHED,
        Kind.OUT,
        Kind.CANCELLED,
        Kind.REMATCH,
        Kind.DECLINED,
        Kind.UNANSWERED,
        Kind.SEASON_OVER,
        Kind.SEASON_WAITS,
    ),
    Topic.TABLES: (
        Kind.OPENED,
        Kind.JOINED,
        Kind.RULES_CHANGED,
        Kind.HOSTING,
        Kind.REMOVED,
        Kind.PAUSED,
        Kind.TALK,
        Kind.ORGANISING,
        Kind.LEFT_OUT,
        Kind.NAME_RESET,
        Kind.NAME_RESTORED,
    ),
}
_TOPIC_OF = {kind.value: topic for topic, kinds in KINDS.items() for kind in kinds}

_MAIL_TOKENS = "dudo.unsubscribe"


def topics(player: Player, channel: str) -> list[str]:
    """The topics that are on. Only those turned off are stored, so a new topic starts on."""
    return [topic for topic in Topic.values if topic not in player.topics_off.get(channel, ())]


def wants(player: Player, channel: str, kind: str) -> bool:
    """A notice of no topic, such as a test, goes by every channel that is on at all."""
    chosen = topics(player, channel)
    return _TOPIC_OF[kind] in chosen if kind in _TOPIC_OF else bool(chosen)


@transaction.atomic
def choose(player: Player, channel: str, chosen: Iterable[str]) -> None:
    _read_under_lock(player)
    player.topics_off = player.topics_off | {channel: sorted(set(Topic.values) - set(chosen))}
    player.save(update_fields=["topics_off"])


@transaction.atomic
def switch_on(player: Player, channel: str) -> None:
    """A channel that is wholly off gets every topic. One that is on keeps the topics it has."""
    _read_under_lock(player)
    if not topics(player, channel):
        choose(player, channel, Topic.values)


def mail_token(player: Player) -> str:
    """A signed token that can unsubscribe the player from mail, and can do nothing else."""
    return signing.Signer(salt=_MAIL_TOKENS).sign(player.public_id)


def player_for_mail_token(token: str) -> Player | None:
    try:
        public_id = signing.Signer(salt=_MAIL_TOKENS).unsign(token)
    except signing.BadSignature:
        return None
    return Player.objects.filter(public_id=public_id).first()


def stop_mail(player: Player) -> None:
    choose(player, Channel.EMAIL, [])


def _read_under_lock(player: Player) -> None:
    """Locks and reloads `topics_off`, so that a change to another channel is not overwritten."""
    locked = Player.objects.select_for_update(no_key=True)
    player.refresh_from_db(fields=["topics_off"], from_queryset=locked)
