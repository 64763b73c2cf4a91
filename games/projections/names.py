"""The names that people write, who wrote each, and which of them a report is about."""

from dataclasses import dataclass, replace
from datetime import datetime

from django.db.models import Q, QuerySet

from games.accounts.models import Player
from games.models import Club, Event, Game
from games.moderation.models import Report
from games.values.events import TableEvent
from games.values.names import DELETED_NAME
from games.values.tables import Status

About = Report.About

_NAMING = Q(seq=1) | Q(type=TableEvent.SETTINGS_CHANGED)


@dataclass(frozen=True, slots=True)
class Name:
    kind: str
    """Whether it names a player, a table or a club, as a value of `Report.About`."""
    text: str
    """Empty where only our own word for it is shown, such as "Guest"."""
    author: Player | None
    """It is None if the author has deleted their account or is no longer known."""
    game: Game | None = None
    club: Club | None = None


def name_of_player(player: Player) -> Name:
    is_theirs = player.name_is_chosen and player.is_active
    return Name(About.PLAYER_NAME, player.name if is_theirs else "", player)


def name_of_table(game: Game, *, before: datetime | None = None) -> Name:
    namings = Event.objects.filter(game__series=game.series)
    author = _authors(namings.filter(at__lt=before) if before else namings).get(game.pk)
    writer = Player.objects.filter(pk=author or 0, is_active=True).first()
    return Name(About.TABLE_NAME, "" if game.leg else game.name, writer, game=game)


def name_of_club(club: Club) -> Name:
    return Name(About.CLUB_NAME, club.name, club.named_by, club=club)


def tables_named_by(player: Player) -> QuerySet[Game]:
    """Returns the tables whose current name this player wrote."""
    series = Event.objects.filter(_NAMING, actor=player).values("game__series")
    authors = _authors(Event.objects.filter(game__series__in=series))
    return Game.objects.filter(pk__in=[game for game, who in authors.items() if who == player.pk])


def names_in(report: Report) -> list[Name]:
    """Returns the reported name as it was then, or both if the report could mean either of two."""
    theirs = Name(About.PLAYER_NAME, report.evidence["name"], report.subject)
    if report.about not in (About.TABLE_NAME, About.CLUB_NAME, About.NAME):
        return [theirs]
    text, game = report.evidence["table"], report.game
    if report.club:
        now = name_of_club(report.club)
    else:
        assert game is not None
        now = name_of_table(game)
    if report.about != About.NAME:
        return [replace(now, text=text, author=report.subject)]
    if text == DELETED_NAME or (game and game.leg):
        return [theirs]
    if now.text == text:
        author = now.author
    elif report.evidence.get("wrote_both"):
        author = report.subject
    else:
        author = name_of_table(game, before=report.created_at).author if game else None
    return [theirs, replace(now, text=text, author=author)]


def _authors(events: QuerySet[Event]) -> dict[str, int | None]:
    """Maps each game to the player who wrote its name. A rematch inherits its name's author."""
    columns = ("game", "game__series", "game__status", "seq", "actor", "details")
    # Events are ordered by id, because their times can tie or go backwards.
    namings = events.filter(_NAMING).order_by("pk").values_list(*columns)
    author: dict[str, int | None] = {}
    latest_finished: dict[str, str] = {}
    for game, series, status, seq, actor, details in namings:
        if seq == 1:
            before = latest_finished.get(series)
            author[game] = author[before] if before else actor
            if status == Status.FINISHED:
                latest_finished[series] = game
        elif "name" in details["changed"]:
            author[game] = actor
    return author
