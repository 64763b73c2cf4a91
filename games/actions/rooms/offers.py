"""Offering an absent player's seat to someone else. The table's lock guards the offer."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.core import handovers, locks
from games.actions.rooms import seating
from games.actions.table import Table
from games.models import Handover
from games.moderation.standing import is_blocked, require_may_play
from games.notifications.models import Kind
from games.plumbing import limits
from games.projections.handovers import offer_id
from games.values.clubs import HandoverStatus
from games.values.refusals import Code, RefusedError, invalid
from games.values.tables import Status


@transaction.atomic
def offer_seat(*, game_id: str, host: Player, seat: int) -> str:
    """Returns the offer's id. Anyone who is sent the offer's link can accept it."""
    table = Table.lock(game_id, host)
    table.require_host()
    table.require_status(Status.PLAYING)
    if table.game.rated:
        raise RefusedError(Code.WRONG_STATUS, _("No seat changes hands at a rated table."))
    if table.game.rules.at_once:
        detail = _("No seat changes hands here, because every cup has already been dealt.")
        raise RefusedError(Code.WRONG_STATUS, detail)
    empty = next((each for each in table.people_in if each.number == seat), None)
    is_empty = (
        empty and table.is_absent(empty) and not (empty.is_host or empty.has_passed_on(table.game))
    )
    if not (empty and empty.player and is_empty):
        raise invalid("seat", _("Only the seat of another player who is away can be offered."))
    if again := handovers.still_open(seat=empty).first():
        return again.pk
    limits.CLAIMS.spend(host.pk)
    offer = Handover.objects.create(seat=empty, former=empty.player, confirmed_at=table.now)
    handovers.tell(offer, Kind.CLAIMED, [empty.player])
    return offer.pk


@transaction.atomic
def accept_offer(*, invite: str, taker: Player) -> str:
    """Returns the offer's id. The taker sits down at a later deal."""
    found = Handover.objects.filter(pk=offer_id(invite))
    table = Table.lock(found.values_list("seat__game", flat=True).get(), taker)
    offer = found.get()
    if offer.taker == taker:
        return offer.pk
    locks.hold(taker)
    require_may_play(taker)
    if offer.taker or offer.status != HandoverStatus.OPEN:
        raise RefusedError(Code.WRONG_STATUS, _("This seat is no longer on offer."))
    has_one = table.actors_seat or handovers.still_open(seat__game=table.game, taker=taker)
    if has_one or is_blocked(taker, by=[seat.player for seat in table.seats]):
        raise RefusedError(Code.FORBIDDEN, _("You cannot join this table."))
    seating.require_room_for_a_table(taker)
    offer.taker = taker
    offer.save(update_fields=["taker"])
    return offer.pk
