"""A person's move."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.play import absence
from games.actions.table import Table
from games.engine import play
from games.engine.events import BidPlaced, Reveal, RoundStarted
from games.engine.legal import IllegalMoveError
from games.engine.moves import Move
from games.engine.replay import move_in
from games.models import Event
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status
from games.wording.faults import explain_illegal_move


@transaction.atomic
def make_move(
    *, game_id: str, player: Player, version: int, move: Move, round_number: int | None = None
) -> GameView:
    """With a round, `version` is that round's. Without, it is the game's, and the move goes to
    the round that the player's view shows first.
    """
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    named = table.open_round(round_number)
    is_old = version < (named or table.game).version
    if is_old and _made_before(table, version, round_number, (seat.number, move)):
        return table.view()
    if round_number is None:
        table.require_version(version)
        table.require_status(Status.PLAYING)
        current = table.game.round_for(seat.number, table.rounds)
    else:
        current = table.require_round(round_number, version)
    table.require_not_held()
    if seat.number in table.score.resigned:
        raise RefusedError(Code.NOT_YOUR_TURN, _("You have left this game."))
    state = table.state(current)
    if state.position.mover != seat.number:
        name = table.seats[state.position.mover].name
        raise RefusedError(Code.NOT_YOUR_TURN, _("It is %(name)s's turn.") % {"name": name})
    try:
        step = play.play(state, seat.number, move, table.dealer)
    except IllegalMoveError as error:
        detail = explain_illegal_move(error.fault, state.position, move)
        raise RefusedError(Code.ILLEGAL_MOVE, detail) from None
    absence.note_presence(table, seat)
    table.take(step)
    return table.saved_view()


def _made_before(table: Table, version: int, number: int | None, made: tuple[int, Move]) -> bool:
    """Whether the events show this move by this player. A stand-in's has no actor to match."""
    events = Event.objects.filter(game=table.game)
    if number is None:
        events = events.filter(version=version + 1)
    else:
        of_play = (RoundStarted.type, BidPlaced.type, Reveal.type)
        events = events.filter(round=number, version__gt=version, type__in=of_play)
        events = events.order_by("seq")[:1]
    return any(
        table.actor and actor == table.actor.pk and move_in({"type": kind, **details}) == made
        for actor, kind, details in events.values_list("actor", "type", "details")
    )
