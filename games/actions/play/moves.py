"""A person's move."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.play import absence
from games.actions.table import Table
from games.engine import play
from games.engine.legal import IllegalMoveError
from games.engine.moves import Move
from games.engine.replay import move_in
from games.models import Event
from games.projections.game import GameView
from games.values.refusals import Code, RefusedError
from games.values.tables import Status
from games.wording.faults import explain_illegal_move


@transaction.atomic
def make_move(*, game_id: str, player: Player, version: int, move: Move) -> GameView:
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    if version < table.game.version and _made_before(table, version, (seat.number, move)):
        return table.view()
    table.require_version(version)
    table.require_status(Status.PLAYING)
    table.require_not_held()
    state = table.state()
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


def _made_before(table: Table, version: int, made: tuple[int, Move]) -> bool:
    """Whether the events show this move by this player. A stand-in's has no actor to match."""
    events = Event.objects.filter(game=table.game, version=version + 1, actor=table.actor)
    return any(
        move_in({"type": kind, **details}) == made
        for kind, details in events.values_list("type", "details")
    )
