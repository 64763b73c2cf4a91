"""Asking one player for a game of two. They accept by joining, and decline by resigning."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import locks, receipts
from games.actions.rooms import lapses, lifecycle, seating, setup
from games.actions.rooms.table_settings import Settings, game_on
from games.actions.table import Table
from games.models import Game
from games.moderation.standing import require_may_play
from games.notifications.models import Kind
from games.plumbing import limits
from games.projections.game import GameView, view_of
from games.projections.pairing import why_no_challenge
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import TERMS_OF_PLAY, Origin, Status


@transaction.atomic
def challenge(*, challenger: Player, rival: Player, settings: Settings, key: str = "") -> GameView:
    settings = _for_two(settings)
    asked = game_on(settings)
    locks.hold(challenger, rival)
    require_may_play(challenger)
    request = _request(challenger, rival, settings, key)
    if (receipt := request.receipt()) and receipt.game:
        return view_of(receipt.game, challenger)
    limits.CHALLENGES.spend(challenger.pk)
    if why := why_no_challenge(challenger, rival):
        raise RefusedError(Code.FORBIDDEN, why)
    for sent in _between(challenger, rival).filter(seats__player=challenger, seats__is_host=True):
        if _have_the_same_terms(sent, asked):
            return view_of(sent, challenger)
    made = setup.create_game(host=challenger, settings=settings, origin=Origin.CHALLENGE)
    table = Table.lock(made.id, challenger)
    seating.require_fit_to_rate(table.game, [challenger, rival])
    seating.add_seat(table, player=rival, yet_to_accept=True)
    table.notify_others(Kind.CHALLENGE)
    lapses.keep_time(table)
    request.mark_done(made.id)
    return table.saved_view()


@transaction.atomic
def accept_or_challenge(
    *, challenger: Player, rival: Player, settings: Settings, key: str = ""
) -> GameView:
    """If the rival has just asked for the same game, that one starts, and no second is made."""
    _lock_those_between(challenger, rival)
    settings = _for_two(settings)
    asked = game_on(settings)
    request = _request(challenger, rival, settings, key)
    theirs = _between(challenger, rival).filter(seats__player=rival, seats__is_host=True)
    same = next((each for each in theirs if _have_the_same_terms(each, asked)), None)
    if same is None or request.receipt():
        return challenge(challenger=challenger, rival=rival, settings=settings, key=key)
    request.mark_done(same.pk)
    return lifecycle.join(game_id=same.pk, player=challenger)


def end_those_between(player: Player, other: Player) -> None:
    """Declines or withdraws them, as the player could by hand. Call inside a transaction."""
    for game_id in sorted(_lock_those_between(player, other)):
        table = Table.lock(game_id, player)
        if seat := table.actors_seat:
            lifecycle.withdraw(table, seat)
            table.save()


def _for_two(settings: Settings) -> Settings:
    if settings.get("max_players", 2) != 2:
        raise invalid("max_players", _("A challenge is a game of two."))
    return {**settings, "max_players": 2}


def _request(challenger: Player, rival: Player, settings: Settings, key: str) -> receipts.Request:
    return receipts.Request(challenger, f"challenge {rival.pk}", key, settings)


def _have_the_same_terms(one: Game, other: Game) -> bool:
    return all(getattr(one, term) == getattr(other, term) for term in TERMS_OF_PLAY)


def _lock_those_between(player: Player, other: Player) -> set[str]:
    def open_ones() -> set[str]:
        return set(_between(player, other).values_list("pk", flat=True))

    locks.take(lambda: locks.Wanted(games=open_ones(), players={player.pk, other.pk}))
    return open_ones()


def _between(player: Player, other: Player) -> QuerySet[Game]:
    unanswered = Game.objects.filter(origin=Origin.CHALLENGE, status=Status.WAITING)
    return unanswered.filter(seats__player=player).filter(seats__player=other)
