"""What a player has seen of a table, and whether they are looking at it now."""

from django.db.models import QuerySet
from django.db.models.functions import Greatest
from django.utils import timezone

from games.accounts.models import Player
from games.models import Game, Seat
from games.notifications import outbox
from games.plumbing.prepared import prepared
from games.projections.game import GameView
from games.values.pairing import RELOAD_TAKES, STILL_WAITING
from games.values.presence import STILL_LOOKING
from games.values.shown import Shown
from games.values.tables import Origin, Status


def mark_seen(*, game_id: str, player: Player, shown: Shown) -> None:
    """Records what a page reports having shown. What was merely sent may never have arrived."""
    found = _progress(game_id, player.pk) if shown.player == player.public_id else []
    if not found or found[0][0] != shown.edition:
        return
    _edition, seen_seq, seen_message, last_seq, last_message = found[0]
    seq, message = min(shown.seq, last_seq), min(shown.message, last_message)
    if seq > seen_seq or message > seen_message:
        Seat.objects.filter(game=game_id, player=player).update(
            seen_seq=Greatest("seen_seq", seq), seen_message=Greatest("seen_message", message)
        )
    if (seq, message) == (last_seq, last_message):
        outbox.mark_read(player, game_id=game_id)


@prepared
def _progress(game_id: str, player_id: int) -> QuerySet[Seat, tuple[int, int, int, int, int]]:
    return Seat.objects.filter(game=game_id, player=player_id).values_list(
        "game__edition", "seen_seq", "seen_message", "game__last_seq", "game__last_message"
    )


def mark_round_seen(*, game: GameView, player: Player) -> None:
    """Whoever has looked at a round has not missed it, even if the stand-in plays at its bell."""
    you = game.you
    # With no bell, only a season reads this, to learn whether the player ever came.
    if you and you.looked_round and not (game.clock.round_seconds or game.rules.at_once):
        return
    if you and you.dice and game.round and (you.looked_round or 0) < game.round.number:
        mine = Seat.objects.filter(game=game.id, player=player)
        mine.exclude(looked_round__gt=game.round.number).update(looked_round=game.round.number)


def mark_looking(*, game: GameView, player: Player) -> None:
    """A request for the table counts as a look, even if the answer is lost.

    Notices about the table are put off while this keeps being called.
    """
    now, you = timezone.now(), game.you
    if you is None:
        return
    lasts = STILL_WAITING if game.waits_for_a_live_rival else STILL_LOOKING
    if you.looked_at is None or now - you.looked_at > lasts / 3:
        Seat.objects.filter(game=game.id, player=player).update(looked_at=now)
    mark_round_seen(game=game, player=player)
    # A reminder or a nudge can come with nothing new to show.
    if you.seen_seq >= game.last_seq and you.seen_message >= game.last_message:
        outbox.mark_read(player, game_id=game.id)


def mark_gone(*, game_id: str, player: Player) -> None:
    Seat.objects.filter(game=game_id, player=player).update(looked_at=None)
    seek = Game.objects.filter(pk=game_id, origin=Origin.SEEK, status=Status.WAITING)
    seek.update(due_at=timezone.now() + RELOAD_TAKES)
    outbox.release(player, game_id=game_id)
