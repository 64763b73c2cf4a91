"""Talking at a table, and muting the notices of its talk."""

from datetime import datetime, timedelta

from django.db import transaction

from games.accounts.models import Player
from games.actions.core import receipts
from games.actions.table import Table
from games.models import Message, Seat
from games.moderation.models import Block
from games.moderation.standing import require_may_speak
from games.notifications import outbox
from games.notifications.models import Kind, Notification
from games.plumbing import changes, limits
from games.projections.talk import MessageView, message_view

TALK_GATHERS = timedelta(minutes=2)


@transaction.atomic
def say(
    *, game_id: str, player: Player, text: str = "", taunt: str = "", key: str = ""
) -> MessageView:
    table = Table.lock(game_id, player)
    table.require_seat()
    require_may_speak(player)
    request = receipts.Request(player, f"say at {game_id}", key, [text, taunt])
    if (receipt := request.receipt()) and receipt.message:
        return message_view(receipt.message)
    limits.MESSAGES.spend(player.pk)
    message = post(table, player, text=text, taunt=taunt, at=table.now)
    table.save()
    request.mark_done(game_id, message=message)
    return message_view(message)


def post(table: Table, player: Player, *, text: str, taunt: str = "", at: datetime) -> Message:
    """Adds a message that has been checked. The caller saves the table."""
    game = table.game
    message = Message.objects.create(
        game=game, player=player, text=text, taunt=taunt, after_seq=game.last_seq, at=at
    )
    # Those who have blocked the speaker have nothing new to read.
    deaf = Seat.objects.filter(game=game, player__blocks__blocked=player)
    deaf.filter(seen_message=game.last_message).update(seen_message=message.pk)
    game.last_message = message.pk
    _tell_of_talk(table, player)
    changes.announce("chat", [changes.chat_topic(game.pk), *table.players_topics], game=game.pk)
    return message


def _tell_of_talk(table: Table, speaker: Player) -> None:
    """One notice stands for all that is said until it has been read."""
    seated = [seat.player for seat in table.people if seat.player and not seat.is_muted]
    if listeners := [each for each in seated if each.talk_notices and each != speaker]:
        unread = Notification.objects.filter(game=table.game, kind=Kind.TALK, read_at=None)
        blocks = Block.objects.filter(blocked=speaker, blocker__in=listeners)
        spared = {
            *unread.values_list("player", flat=True),
            *blocks.values_list("blocker", flat=True),
        }
        told = [each for each in listeners if each.pk not in spared]
        outbox.notify(told, kind=Kind.TALK, game_id=table.game.pk, gather=TALK_GATHERS)


@transaction.atomic
def mute(*, game_id: str, player: Player, muted: bool) -> None:
    seat = Table.lock(game_id, player).require_seat()
    seat.is_muted = muted
    seat.save(update_fields=["is_muted"])
