"""Making a table, and changing its settings while it waits."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks, receipts
from games.actions.rooms import dealing, seating
from games.actions.rooms.table_settings import Settings, apply_settings, game_on
from games.actions.table import Table
from games.models import Club, Game
from games.moderation.standing import (
    is_ruled_out,
    require_may_play,
    require_may_speak,
    require_not_reset,
)
from games.notifications import feeds, outbox
from games.notifications.models import Kind, Post
from games.plumbing import limits
from games.projections.game import GameView, view_of
from games.values.events import SettingsChanged
from games.values.names import TABLE_NAME_LENGTH
from games.values.refusals import Code, RefusedError
from games.values.tables import TERMS_OF_PLAY, Origin, Status


@transaction.atomic
def create_game(
    *,
    host: Player,
    settings: Settings,
    key: str = "",
    name: str = "",
    club: Club | None = None,
    origin: Origin = Origin.TABLE,
) -> GameView:
    """`name` is a default that we supply, for when the settings have no name."""
    # There is no game to lock yet, so the host's lock makes a repeated request wait.
    locks.hold(host)
    request = receipts.Request(host, "create", key, settings)
    if receipt := request.receipt():
        assert receipt.game is not None
        # The game is read without its lock, which may not be taken after a player's.
        return view_of(receipt.game, host)
    game = game_on(settings, club.house if club else None)
    game.club, game.origin = club, origin
    usual_name = name or (_("%(name)s's table") % {"name": host.shown_name})[:TABLE_NAME_LENGTH]
    game.name = settings.get("name") or usual_name
    require_may_play(host)
    if settings.get("name"):
        require_may_speak(host)
        require_not_reset(host, game.name)
    elif is_ruled_out(game.name, host):
        game.name = ""
    seating.require_fit_to_rate(game, [host])
    seating.require_room_for_a_table(host)
    limits.NEW_TABLES.spend(host.pk)
    game.save(force_insert=True)
    table = Table(game, [], host)
    seating.add_seat(table, player=host, is_host=True)
    request.mark_done(game.pk)
    if club:
        feeds.tell_of_club(club.pk, Post.About.OPENED, game)
        others = club.present.exclude(player=host).exclude(player__blocks__blocked=host)
        shut_out = host.blocks.values("blocked")
        hearers = others.exclude(player__in=shut_out).exclude(player__is_banned=True)
        hearers = hearers.select_related("player")
        outbox.notify([each.player for each in hearers], kind=Kind.OPENED, game_id=game.pk)
    return table.saved_view()


@transaction.atomic
def change_settings(*, game_id: str, host: Player, settings: Settings) -> GameView:
    table = Table.lock(game_id, host)
    game = table.game
    before = _snapshot(game)
    apply_settings(game, settings)
    table.require_host()
    if game.name != before["name"]:
        require_may_speak(host)
        require_not_reset(host, game.name, game)
    table.require_status(Status.WAITING)
    seating.require_an_ordinary_table(game)
    seating.require_fit_to_rate(game, [seat.player for seat in table.seats])
    if game.max_players < len(table.seats):
        detail = _("%(count)d players are seated. Remove one before making the table smaller.")
        raise RefusedError(Code.TABLE_FULL, detail % {"count": len(table.seats)})
    changed = [name for name, value in _snapshot(game).items() if value != before[name]]
    if "rules" in changed:
        game.version += 1
    if TERMS_OF_PLAY.intersection(changed):
        table.notify_others(Kind.RULES_CHANGED)
    if changed:
        table.tell(SettingsChanged(tuple(changed)))
    dealing.deal_if_full(table)
    return table.saved_view()


def _snapshot(game: Game) -> dict[str, object]:
    return {
        "name": game.name,
        "preset": game.preset,
        "rules": game.rules,
        "clock": game.clock,
        "starts_when_full": game.starts_when_full,
        "max_players": game.max_players,
        "visibility": game.visibility,
        "hints": game.hints,
        "rated": game.rated,
    }
