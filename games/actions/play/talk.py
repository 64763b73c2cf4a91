"""What a player does at a table besides play: talk, keep notes, and catch up."""

from datetime import timedelta

from django.db import transaction
from django.db.models.functions import Greatest
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import receipts
from games.actions.table import Table
from games.models import Message, Seat
from games.moderation.models import Block
from games.moderation.standing import require_may_speak
from games.notifications import outbox
from games.notifications.models import Kind, Notification
from games.plumbing import changes, limits
from games.projections.game import GameView
from games.projections.talk import MessageView, message_view
from games.values.notes import merged
from games.values.presence import STILL_LOOKING
from games.values.refusals import invalid
from games.values.shown import Shown
from games.values.talk import NOTES_LENGTH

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
    game = table.game
    message = Message.objects.create(
        game=game, player=player, text=text, taunt=taunt, after_seq=game.last_seq, at=table.now
    )
    # Those who have blocked the speaker have nothing new to read.
    deaf = Seat.objects.filter(game=game, player__blocks__blocked=player)
    deaf.filter(seen_message=game.last_message).update(seen_message=message.pk)
    game.last_message = message.pk
    table.save()
    request.mark_done(game_id, message=message)
    _tell_of_talk(table, player)
    changes.announce("chat", [changes.chat_topic(game_id), *table.players_topics], game=game_id)
    return message_view(message)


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


@transaction.atomic
def keep_notes(*, game_id: str, player: Player, notes: str, base: str | None = None) -> str:
    """Gives what is kept. With the `base` that they were written over, nothing newer is lost."""
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    before = seat.notes
    seat.notes = notes if base is None else merged(base=base, sent=notes, stored=before)
    if len(seat.notes) > NOTES_LENGTH:
        detail = _("With what you wrote elsewhere, your notes would pass %(limit)d characters.")
        raise invalid("notes", detail % {"limit": NOTES_LENGTH})
    seat.save(update_fields=["notes"])
    # A rematch took its copy when it was offered.
    for copy in Seat.objects.filter(game=table.game.rematch_id or "", player=player):
        copy.notes = merged(base=before, sent=seat.notes, stored=copy.notes)
        if len(copy.notes) <= NOTES_LENGTH:
            copy.save(update_fields=["notes"])
    return seat.notes


def mark_seen(*, game_id: str, player: Player, shown: Shown) -> None:
    """Takes a page's word for what it has shown. Sending is not showing, as answers get lost."""
    mine = Seat.objects.filter(game=game_id, player=player, game__edition=shown.edition)
    found = mine.values_list("seen_seq", "seen_message", "game__last_seq", "game__last_message")
    if shown.player != player.public_id or (row := found.first()) is None:
        return
    seen_seq, seen_message, last_seq, last_message = row
    seq, message = min(shown.seq, last_seq), min(shown.message, last_message)
    if seq > seen_seq or message > seen_message:
        Seat.objects.filter(game=game_id, player=player).update(
            seen_seq=Greatest("seen_seq", seq), seen_message=Greatest("seen_message", message)
        )
    if (seq, message) == (last_seq, last_message):
        outbox.mark_read(player, game_id=game_id)


def mark_round_seen(*, game: GameView, player: Player) -> None:
    """Whoever has looked at a round has not missed it, even if the stand-in plays at its bell."""
    if game.you and game.you.dice and game.round and game.you.looked_round != game.round.number:
        mine = Seat.objects.filter(game=game.id, player=player)
        mine.exclude(looked_round__gt=game.round.number).update(looked_round=game.round.number)


def mark_looking(*, game: GameView, player: Player) -> None:
    """They have asked for the table, which counts as coming to it even if the answer is lost.

    Notices about it are put off while this keeps being called.
    """
    now, you = timezone.now(), game.you
    if you is None:
        return
    if you.looked_at is None or now - you.looked_at > STILL_LOOKING / 3:
        Seat.objects.filter(game=game.id, player=player).update(looked_at=now)
    mark_round_seen(game=game, player=player)
    # A reminder or a nudge can come with nothing new to show.
    if you.seen_seq >= game.last_seq and you.seen_message >= game.last_message:
        outbox.mark_read(player, game_id=game.id)


def mark_gone(*, game_id: str, player: Player) -> None:
    Seat.objects.filter(game=game_id, player=player).update(looked_at=None)
    outbox.release(player, game_id=game_id)
