"""What players can do for themselves: block and report."""

from typing import Any

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.rooms import challenges
from games.identifiers import is_id
from games.models import Event, Game, Message
from games.moderation.models import Block, Report
from games.moderation.standing import require_may_play
from games.plumbing import limits
from games.projections.access import no_seat
from games.projections.clubs import visible_club
from games.projections.game import GameView
from games.projections.names import Name, name_of_club, name_of_player, name_of_table, names_in
from games.projections.talk import message_view
from games.values.events import TableEvent
from games.values.refusals import Code, RefusedError, invalid

About = Report.About

MOST_BLOCKS = 500
LINES_BEFORE, LINES_AFTER = 10, 5


def player_by_id(public_id: str) -> Player:
    player = Player.objects.filter(public_id=public_id).first() if is_id(public_id) else None
    if player is None:
        raise RefusedError(Code.NOT_FOUND, _("There is no such player."))
    return player


@transaction.atomic
def block(*, player: Player, other: Player) -> None:
    if other == player:
        raise invalid("player", _("That is you."))
    if player.blocks.count() >= MOST_BLOCKS:
        raise invalid("player", _("You can block %(most)d people at most.") % {"most": MOST_BLOCKS})
    challenges.end_those_between(player, other)
    Block.objects.get_or_create(blocker=player, blocked=other)


def unblock(*, player: Player, other: Player) -> None:
    player.blocks.filter(blocked=other).delete()


def blocked_by(player: Player) -> list[Player]:
    return [each.blocked for each in player.blocks.select_related("blocked").order_by("pk")]


def met_at(game: GameView, public_id: str) -> Player:
    """Finds a player who sits or once sat at this table, so leaving cannot avoid a report."""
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
    about: str,
    reason: str,
    player: str = "",
    message: int | None = None,
) -> None:
    """A report of the table's name needs no `player`: its subject is the name's author."""
    name = name_of_table(Game.objects.get(pk=game.id))
    subject = _author_of(name) if about == About.TABLE_NAME else met_at(game, player)
    if about != About.MESSAGE:
        message = None
    elif game.you is None:
        raise no_seat()
    elif not Message.objects.filter(game=game.id, player=subject, pk=message or 0).exists():
        raise invalid("message", _("Choose one of their messages at this table."))
    is_host = game.host is not None and game.seats[game.host].player == player
    filed = Report(reporter=reporter, subject=subject, about=about, reason=reason)
    filed.game_id, filed.message_id = game.id, message
    filed.evidence = {"table": game.name, "talk": _talk_around(game, message)}
    _file(filed, name, is_in_charge=is_host)


@transaction.atomic
def report_in_club(
    *, club_id: str, reporter: Player, about: str, reason: str, player: str = ""
) -> None:
    """Reports a member's name or conduct, or the club's name."""
    club = visible_club(club_id, reporter)
    name = name_of_club(club)
    subject = _author_of(name) if about == About.CLUB_NAME else player_by_id(player)
    places = club.members.filter(player=subject.pk if subject else 0)
    if not places.exists() and name.author != subject:
        raise RefusedError(Code.NOT_FOUND, _("They are not in this club."))
    filed = Report(reporter=reporter, subject=subject, about=about, reason=reason, club=club)
    filed.evidence = {"table": club.title, "talk": []}
    _file(filed, name, is_in_charge=places.filter(is_organiser=True).exists())


def _author_of(name: Name) -> Player | None:
    if not name.text:
        raise invalid("about", _("Nobody wrote this name, so there is nothing to report."))
    return name.author


def _file(filed: Report, place: Name, *, is_in_charge: bool) -> None:
    """Saves the report, unless the same one is already open. A changed name counts as new."""
    reporter, subject = filed.reporter, filed.subject
    if subject == reporter:
        if filed.about == place.kind:
            raise invalid("about", _("You wrote that name yourself."))
        raise invalid("player", _("That is you."))
    require_may_play(reporter)
    filed.evidence["name"] = name_of_player(subject).text if subject else ""
    if filed.about == About.NAME:
        # The report does not say which name. If the place's is possible too, a moderator decides.
        filed.evidence["wrote_both"] = place.author == subject
        if not place.text or not (is_in_charge or place.author == subject):
            filed.about = About.PLAYER_NAME
    same = ("reporter", "subject", "about", "game_id", "club_id", "message_id")
    waiting = Report.objects.filter(verdict="", **{each: getattr(filed, each) for each in same})
    if all(_names_at_issue(each) != _names_at_issue(filed) for each in waiting):
        limits.REPORTS.spend(reporter.pk)
        filed.save()


def _names_at_issue(filed: Report) -> list[str]:
    return [name.text for name in names_in(filed)] if filed.is_about_a_name else []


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
