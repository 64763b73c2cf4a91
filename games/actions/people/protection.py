"""What players can do for themselves: block and report."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import is_id
from games.models import Event, Message
from games.moderation.models import Block, Report
from games.moderation.standing import require_may_play
from games.plumbing import limits
from games.projections.access import no_seat
from games.projections.clubs import visible_club
from games.projections.game import GameView
from games.projections.talk import message_view
from games.values.events import TableEvent
from games.values.refusals import Code, RefusedError, invalid

MOST_BLOCKS = 500
LINES_BEFORE, LINES_AFTER = 10, 5


def player_by_id(public_id: str) -> Player:
    player = Player.objects.filter(public_id=public_id).first() if is_id(public_id) else None
    if player is None:
        raise RefusedError(Code.NOT_FOUND, _("There is no such player."))
    return player


def block(*, player: Player, other: Player) -> None:
    if other == player:
        raise invalid("player", _("That is you."))
    if player.blocks.count() >= MOST_BLOCKS:
        raise invalid("player", _("You can block %(most)d people at most.") % {"most": MOST_BLOCKS})
    Block.objects.get_or_create(blocker=player, blocked=other)


def unblock(*, player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def blocked_by(player: Player) -> list[Player]:
    return [each.blocked for each in player.blocks.select_related("blocked").order_by("pk")]


def met_at(game: GameView, public_id: str) -> Player:
    """Someone who sits at this table or once did, so that leaving escapes no report."""
    player = player_by_id(public_id)
    joinings = Event.objects.filter(game=game.id, type=TableEvent.JOINED, details__player=public_id)
    if all(seat.player != public_id for seat in game.seats) and not joinings.exists():
        raise RefusedError(Code.NOT_FOUND, _("There is no such player."))
    return player


@transaction.atomic
def report(
    *,
    game: GameView,
    reporter: Player,
    player: str,
    about: str,
    reason: str,
    message: int | None = None,
) -> None:
    """Reporting the same thing again while it is open changes nothing."""
    subject = met_at(game, player)
    if subject == reporter:
        raise invalid("player", _("That is you."))
    if about != Report.About.MESSAGE:
        message = None
    elif game.you is None:
        raise no_seat()
    elif not Message.objects.filter(game=game.id, player=subject, pk=message or 0).exists():
        raise invalid("message", _("Choose one of their messages at this table."))
    require_may_play(reporter)
    same: dict[str, Any] = {
        "reporter": reporter,
        "subject": subject,
        "about": about,
        "game_id": game.id,
        "message_id": message,
    }
    if Report.objects.filter(**same, verdict="").exists():
        return
    limits.REPORTS.spend(reporter.pk)
    evidence = {"name": subject.name, "table": game.name, "talk": _talk_around(game, message)}
    Report.objects.create(**same, reason=reason, evidence=evidence)


@transaction.atomic
def report_in_club(*, club_id: str, reporter: Player, player: str, about: str, reason: str) -> None:
    """A member's name or conduct, or the name that they gave the club."""
    club, subject = visible_club(club_id, reporter), player_by_id(player)
    if not club.members.filter(player=subject).exists() and club.named_by != subject:
        raise RefusedError(Code.NOT_FOUND, _("They are not in this club."))
    if subject == reporter:
        raise invalid("player", _("That is you."))
    require_may_play(reporter)
    same: dict[str, Any] = {"reporter": reporter, "subject": subject, "about": about, "club": club}
    if not Report.objects.filter(**same, verdict="").exists():
        limits.REPORTS.spend(reporter.pk)
        evidence = {"name": subject.name, "table": club.title, "talk": []}
        Report.objects.create(**same, reason=reason, evidence=evidence)


def _talk_around(game: GameView, reported: int | None) -> list[dict[str, Any]]:
    if game.you is None:
        return []
    talk = Message.objects.filter(game=game.id).select_related("player")
    middle = reported or game.last_message
    before = talk.filter(pk__lte=middle).order_by("-pk")[: LINES_BEFORE + 1]
    after = talk.filter(pk__gt=middle).order_by("pk")[:LINES_AFTER]
    return [
        {
            "player": line.player.public_id,
            "name": line.player.name,
            "text": message_view(line).text,
            "reported": line.pk == reported,
        }
        for line in [*reversed(before), *after]
    ]
