"""A few lines on a table or a club, for a player to forward to the family's chat.

They say only what a spectator could see.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import timedelta

from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.engine.events import Reveal
from games.models import Club, Game, Member
from games.projections.game import GameView, view_game
from games.projections.lists import everyone_at
from games.projections.seats import PublicSeat, public_seats
from games.values.tables import Status
from games.wording import sharing
from games.wording.story import Narrator

TODAY = timedelta(days=1)
MOST_TABLES = 8


@dataclass(frozen=True, slots=True)
class Summary:
    text: str
    path: str


def of_table(game: GameView, key: str) -> Summary:
    """`key` is the query that opens the table to someone with no seat."""
    path = reverse("table", args=[game.id]) + key
    if game.is_finished:
        return Summary(sharing.result(game.name, [seat.name for seat in game.winners]), path)
    turns = [each.turn for each in game.open_rounds]
    lines = [f"{game.name}: {_state(game.status, bool(game.paused), game.seats, turns)}"]
    narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
    lifted = game.last_reveal
    if lifted and timezone.now() - lifted.at < TODAY and isinstance(lifted.told, Reveal):
        lines.append(f"{narrator.heading(lifted.told)}. {narrator.verdict(lifted.told)}")
    if (score := game.score) and game.round and score.matchsticks:
        by_score = sorted(range(len(game.seats)), key=score.matchsticks.__getitem__)
        lines.append(narrator.matchsticks(score.matchsticks, by_score))
    elif game.round:
        held = ", ".join(f"{seat.name} {seat.dice_count}" for seat in game.seats if seat.is_in)
        lines.append(_("Dice: %(names)s.") % {"names": held})
    return Summary("\n".join(lines), path)


def of_club(club_id: str) -> Summary:
    club = Club.objects.get(pk=club_id)
    games = club.games.select_related("season").prefetch_related(
        everyone_at("seats"), "open_rounds"
    )
    in_play = games.filter(status=Status.PLAYING).order_by("table_number", "created_at")
    ended = games.filter(status=Status.FINISHED, ended_at__gt=timezone.now() - TODAY)
    lines = [
        *map(_line_for, in_play[:MOST_TABLES]),
        *map(_line_for, ended.order_by("-ended_at")[:MOST_TABLES]),
    ]
    if (more := in_play.count() - MOST_TABLES) > 0:
        lines.append(ngettext("And %d more table.", "And %d more tables.", more) % more)
    path = f"{reverse('club', args=[club.pk])}?invite={club.watch_key}"
    return Summary("\n".join([club.title, *(lines or [_("No game is in play.")])]), path)


def first_of(player: Player) -> Summary | None:
    """The summary of the player's newest club, or else of their newest game in play."""
    if place := Member.objects.filter(player=player, left_at=None).order_by("pk").last():
        return of_club(place.club_id)
    seat = player.seats.filter(game__status=Status.PLAYING).order_by("pk").last()
    game = seat and view_game(seat.game_id, player)
    return of_table(game, f"?invite={game.invite}") if game else None


def _line_for(game: Game) -> str:
    # The score is not parsed, so that a damaged game cannot break its club's page.
    seats = public_seats(game, game.seats.all(), None)
    name = _("Table %(number)d") % {"number": game.table_number} if game.leg else game.title
    if game.status == Status.FINISHED:
        first = [seat.number for seat in game.seats.all() if seat.place == 1]
        winners = first if game.winner is None else [game.winner]
        return sharing.result(name, [seats[number].name for number in winners])
    turns = [each.turn for each in game.open_rounds.all()]
    return f"{name}: {_state(game.status, bool(game.paused), seats, turns)}"


def _state(status: str, is_paused: bool, seats: Sequence[PublicSeat], turns: Iterable[int]) -> str:
    if status != Status.PLAYING:
        is_waiting = status == Status.WAITING
        return _("This game has not started yet.") if is_waiting else _("This game was cancelled.")
    if is_paused:
        return _("Play is paused.")
    cups = Counter(seats[turn] for turn in turns if seats[turn].player and not seats[turn].absent)
    names = [
        seat.name
        if count == 1
        else ngettext("%(name)s (%(count)d cup)", "%(name)s (%(count)d cups)", count)
        % {"name": seat.name, "count": count}
        for seat, count in cups.most_common()
    ]
    if not names:
        return _("Nobody is waited for.")
    return _("Waiting for %(name)s") % {"name": ", ".join(names)} + "."
