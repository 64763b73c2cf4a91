"""The table: who is up, what stands, and what I hold."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import BidPlaced
from games.engine.moves import ACE
from games.engine.state import SeatView
from games.projections.events import EventView
from games.projections.game import GameView
from games.projections.tally import tally
from games.web.presenters.picker import picker
from games.web.presenters.waiting import waiting
from games.wording.bids import face_name


def table_context(
    game: GameView, events: list[EventView], *, wants_odds: bool, whole_picker: bool
) -> dict[str, Any]:
    position, seats = game.position, game.seats
    context: dict[str, Any] = {"me": seats[game.you.seat] if game.you else None}
    if game.winner is not None:
        return context | {
            "winner": seats[game.winner],
            "podium": sorted(seats, key=lambda seat: seat.place or 0),
            "tally": tally(game),
        }
    if position is None or game.round is None:
        return context
    bid, mine = position.standing_bid, game.seat_view
    with_odds = wants_odds and game.hints
    return context | {
        "up": seats[game.round.turn],
        "after_me": position.next_seat(mine.seat) if mine else None,
        "total_dice": position.total_dice,
        "bid": bid,
        "bidder": seats[bid.seat] if bid else None,
        "bid_at": next((each.at for each in reversed(events) if each.type == BidPlaced.type), None),
        "holding": _holding(mine) if mine else "",
        "odds": game.you.hint if with_odds and game.you else None,
        "waiting": waiting(game),
        "picker": picker(game, whole=whole_picker, with_odds=with_odds),
    }


def _holding(mine: SeatView) -> str:
    bid = mine.position.standing_bid
    if bid is None:
        return _("Aces are wild") if mine.position.aces_wild else _("Aces are not wild")
    held = mine.held(bid.face)
    facts = {"count": held, "faces": face_name(bid.face, held)}
    if mine.position.aces_wild and bid.face != ACE and ACE in mine.cup:
        return _("You hold %(count)d, counting aces") % facts
    return _("You hold %(count)d %(faces)s") % facts
