"""What a verdict does to a message, and to a player's standing, seats and clubs."""

from django.db.models import Max, QuerySet
from django.template.defaultfilters import pluralize

from games.accounts.models import Player
from games.actions.clubs.membership import club_ids_of
from games.actions.core import locks
from games.actions.people import their_clubs, their_tables
from games.actions.staff.effects import Effects, quoted
from games.actions.table import Table
from games.models import Member, Message
from games.moderation.models import TAKE_BACK_WHAT_WAS_REPORTED, Sanction, Verdict
from games.notifications.models import Feed
from games.plumbing import changes
from games.values.tables import Status


def impose(player: Player, verdict: str, days: int | None, effects: Effects) -> None:
    """Applies a stored sanction to the player. Call after `locks.take_all_of`."""
    who, span = quoted(player.name), f"for {days} day{pluralize(days)}"
    refresh_standing(player)
    if verdict == Verdict.MUTE:
        effects.changes.append(f"{who} cannot talk, nudge or write a name {span}, but can play.")
    elif verdict == Verdict.SUSPEND:
        effects.changes.append(f"{who} cannot play, talk or write a name {span}.")
        _suspend(player, effects)
    elif verdict == Verdict.BAN:
        effects.changes.append(f"{who} cannot play, talk or write a name until this is lifted.")
        _ban(player, effects)
    if verdict in (Verdict.SUSPEND, Verdict.BAN) and club_ids_of(player):
        effects.for_good.append("They miss every leg that their clubs draw meanwhile.")


def refresh_standing(player: Player) -> None:
    """Copies the sanctions in force onto the player, so that checking them needs no query."""
    standing = player.sanctions.filter(lifted_at=None)
    ends = dict(standing.values_list("kind").annotate(end=Max("until")))
    player.muted_until, player.suspended_until = ends.get(Verdict.MUTE), ends.get(Verdict.SUSPEND)
    player.is_banned = Verdict.BAN in ends
    player.save(update_fields=["muted_until", "suspended_until", "is_banned"])
    changes.hang_up_on(player.public_id)


def refresh_message(message_id: int, effects: Effects) -> None:
    """Hides the message if any sanction still hides it, and otherwise shows it again."""
    hiding = Sanction.objects.filter(
        message=message_id, kind__in=TAKE_BACK_WHAT_WAS_REPORTED, undone_at=None
    ) | Sanction.objects.filter(message=message_id, kind=Verdict.HIDE_MESSAGE, lifted_at=None)
    message, hidden = Message.objects.get(pk=message_id), hiding.exists()
    if message.hidden == hidden:
        why = "hidden, by another sanction" if hidden else "as it is"
        effects.stays.append(f"The message {quoted(message)} stays {why}.")
        return
    table = Table.lock(message.game_id)
    Message.objects.filter(pk=message_id).update(hidden=hidden)
    their_tables.redraw(table)
    fate = "is hidden" if hidden else "is shown again"
    effects.changes.append(f"The message {quoted(message)} {fate}.")


def lock_for_message(message_id: int | None) -> locks.Wanted:
    said = Message.objects.filter(pk=message_id or 0)
    return locks.Wanted(games=set(said.values_list("game", flat=True)))


def _suspend(player: Player, effects: Effects) -> None:
    their_tables.stand_in_for(player)
    for table in their_tables.open_tables_of(player):
        if table.seat_of(player) not in table.people_in:
            continue
        if table.game.has_stand_in:
            line = f"At {quoted(table.game)} the stand-in has their seat, and its moves stand."
        else:
            line = f"At {quoted(table.game)} their clock runs on, and they can lose by forfeit."
        effects.for_good.append(line)


def _ban(player: Player, effects: Effects) -> None:
    before = list(_organisers_beside(player).values_list("pk", flat=True))
    their_clubs.after_a_change_of_standing(player)
    for heir in _organisers_beside(player).exclude(pk__in=before):
        effects.for_good.append(f"{quoted(heir)} becomes an organiser of {quoted(heir.club)}.")
    if count := (feeds := Feed.objects.filter(added_by=player)).count():
        effects.for_good.append(f"Feeds that they added are deleted: {count}.")
        feeds.delete()
    for table in their_tables.withdraw_everywhere(player, removed=True):
        game = table.game
        if game.status == Status.FINISHED and game.winner is not None:
            rated = ", and ratings change" if game.rated else ""
            then = f"{quoted(table.seats[game.winner])} wins{rated}"
        elif game.is_in_play and game.rules.rounds:
            then = "the stand-in plays their seat to the end"
        else:
            then = "is called off" if game.ended_at else "goes on without them"
            then = f"it {then}"
        effects.for_good.append(f"They are taken out of {quoted(game)}, and {then}.")


def _organisers_beside(player: Player) -> QuerySet[Member]:
    theirs = Member.objects.filter(club__in=club_ids_of(player), is_organiser=True)
    return theirs.select_related("player", "club").order_by("pk")
