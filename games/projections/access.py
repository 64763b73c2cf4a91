"""Who may look at a game."""

from django.db.models import F, QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.identifiers import invite_in, is_id
from games.models import Club, Event, Game, Handover, Member, Seat
from games.plumbing.prepared import prepared
from games.values.clubs import HandoverStatus
from games.values.events import TableEvent
from games.values.refusals import Code, RefusedError
from games.values.tables import Status, Visibility


def visible_game(game_id: str, viewer: Player | None, invite: str = "") -> Game:
    """A private game that is not yours is refused exactly as one that does not exist."""
    if not is_id(game_id) or not (found := _game(game_id)):
        raise no_such_table()
    [game] = found
    return admitted_to(game, viewer, invite)


def admitted_to(game: Game, viewer: Player | None, invite: str) -> Game:
    if invite:
        admitted = constant_time_compare(invite_in(invite), game.invite)
    else:
        admitted = game.visibility == Visibility.PUBLIC
    if admitted or (viewer and _seat_number(game.pk, viewer.pk)):
        return game
    if game.club_id and opens_club(game.club_id, viewer, invite):
        return game
    # A watch key opens no waiting room, because whoever can see one can also take a seat.
    if game.club_id and game.has_started and is_watch_key(game.club_id, invite):
        return game
    raise no_such_table()


def is_watch_key(club_id: str, typed: str) -> bool:
    club = Club.objects.filter(pk=club_id).first() if typed and is_id(club_id) else None
    return club is not None and constant_time_compare(invite_in(typed), club.watch_key)


def opens_club(club_id: str, viewer: Player | None, invite: str) -> bool:
    """Whether the viewer may see the club, as a member or by holding its invite."""
    if invite and Club.objects.filter(pk=club_id, invite=invite_in(invite)).exists():
        return True
    return bool(viewer and Member.objects.filter(club=club_id, player=viewer, left_at=None))


@prepared
def _game(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id)


@prepared
def _seat_number(game_id: str, player_id: int) -> QuerySet[Seat, int]:
    return Seat.objects.filter(game=game_id, player=player_id).values_list("number", flat=True)


def check_visible(game_id: str, viewer: Player | None, invite: str = "") -> None:
    if not (viewer and is_id(game_id) and _seat_number(game_id, viewer.pk)):
        visible_game(game_id, viewer, invite)


def game_id_for_invite(invite: str) -> str:
    game_id = Game.objects.filter(invite=invite_in(invite)).values_list("pk", flat=True).first()
    if game_id is None:
        detail = _("This invite leads to no table. Check that you have the whole link.")
        raise RefusedError(Code.NOT_FOUND, detail)
    return game_id


def invites_to_a_seat(invite: str) -> bool:
    return Game.objects.filter(invite=invite_in(invite), status=Status.WAITING).exists()


def invites_to_a_place(invite: str) -> bool:
    """Whether this invite belongs to a club, or to an empty chair that is still on offer."""
    offers = Handover.objects.filter(status=HandoverStatus.OPEN, taker=None)
    return any(rows.filter(invite=invite_in(invite)).exists() for rows in (Club.objects, offers))


def onward_invite(invite: str) -> str:
    """Returns the latest rematch's invite, stopping before any whose host has replaced its link."""
    game = Game.objects.get(pk=game_id_for_invite(invite))
    later = Game.objects.filter(series=game.series, created_at__gte=game.created_at, invite_seq=0)
    rows = later.exclude(status=Status.CANCELLED).values_list("pk", "rematch", "invite")
    series = {pk: (rematch, code) for pk, rematch, code in rows}
    following, latest = game.rematch_id, game.invite
    while following in series:
        following, latest = series[following]
    return latest


def has_left(game_id: str, player: Player) -> bool:
    """Whether they gave up a seat here, and so may be repeating that request.

    The answer shows them no more than the invite that they hold, unless that has been replaced.
    """
    leavings = Event.objects.filter(
        type=TableEvent.LEFT, actor=player, seq__gt=F("game__invite_seq")
    )
    return is_id(game_id) and leavings.filter(game_id=game_id).exists()


def how_they_went(game_id: str, player: Player) -> str | None:
    """Whether they last `left` this table or were `removed`, if they ever sat at it."""
    goings = Event.objects.filter(
        type__in=[TableEvent.LEFT, TableEvent.REMOVED], details__player=player.public_id
    )
    latest = goings.filter(game_id=game_id).order_by("-seq").values_list("type", flat=True)
    return latest.first() if is_id(game_id) else None


def no_such_table() -> RefusedError:
    detail = _("There is no such table, or it is private and you need its invite.")
    return RefusedError(Code.NOT_FOUND, detail)


def no_seat() -> RefusedError:
    return RefusedError(Code.FORBIDDEN, _("You have no seat at this table."))
