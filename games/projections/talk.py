"""Table talk and private notes, which only those seated can read."""

from dataclasses import dataclass
from datetime import datetime

from django.db.models import QuerySet

from games.accounts.models import Player
from games.models import Message, Seat
from games.moderation.models import Block
from games.plumbing.prepared import prepared
from games.projections.access import no_seat
from games.projections.game import GameView
from games.wording.taunts import taunt_text


@dataclass(frozen=True, slots=True)
class MessageView:
    id: int
    player: str
    name: str
    text: str
    taunt: str | None
    after_seq: int
    at: datetime


def messages_after(
    game: GameView, after: int, *, limit: int, player: str = ""
) -> list[MessageView]:
    _require_seat(game)
    return [message_view(each) for each in _messages(game, player).filter(pk__gt=after)[:limit]]


def latest_messages(
    game: GameView, *, after: int = 0, seqs: range | None = None, limit: int
) -> list[MessageView]:
    """Returns the latest `limit` messages, oldest first. A spectator gets none."""
    if game.you is None or game.last_message <= after:
        return []
    found = _messages(game).filter(pk__gt=after)
    if seqs is not None:
        found = found.filter(after_seq__gte=seqs.start, after_seq__lt=seqs.stop)
    return [message_view(each) for each in found.reverse()[:limit]][::-1]


def said_by(game: GameView, player: str, *, through: int = 0, limit: int) -> list[MessageView]:
    """Lists a player's messages, newest first, for a report. It includes a blocked player's."""
    if game.you is None:
        return []
    found = _messages(game, player).filter(pk__lte=through or game.last_message)
    return [message_view(each) for each in found.reverse()[:limit]]


def notes_of(game: GameView, player: Player) -> str:
    _require_seat(game)
    return next(iter(_notes(game.id, player.pk)), "")


@prepared
def _notes(game_id: str, player_id: int) -> QuerySet[Seat, str]:
    return Seat.objects.filter(game=game_id, player=player_id).values_list("notes", flat=True)


def message_view(message: Message) -> MessageView:
    return MessageView(
        id=message.pk,
        player=message.player.public_id,
        name=message.player.shown_name,
        text=taunt_text(message.taunt) if message.taunt else message.text,
        taunt=message.taunt or None,
        after_seq=message.after_seq,
        at=message.at,
    )


def _messages(game: GameView, player: str = "") -> QuerySet[Message]:
    assert game.you is not None
    blocked = Block.objects.filter(blocker__public_id=game.seats[game.you.seat].player)
    said = Message.objects.filter(game=game.id, pk__lte=game.last_message, hidden=False)
    said = (
        said.filter(player__public_id=player)
        if player
        else said.exclude(player__in=blocked.values("blocked"))
    )
    return said.select_related("player").order_by("pk")


def _require_seat(game: GameView) -> None:
    if game.you is None:
        raise no_seat()
