"""The cups round the table, with each player's last bid and the standing bid. It is all public."""

from dataclasses import dataclass
from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import BidPlaced
from games.engine.moves import PlacedBid
from games.projections.events import latest_bids, of_kind
from games.projections.game import GameView
from games.projections.seats import PublicSeat
from games.web.presenters.ring import spots


@dataclass(frozen=True, slots=True)
class Chair:
    seat: PublicSeat
    spot: str
    tag: str
    is_up: bool
    last_bid: PlacedBid | None
    by_stand_in: bool


def felt_context(game: GameView, *, with_a_round: bool = True) -> dict[str, Any]:
    position = game.position if with_a_round else None
    order = position.order if position and position.order else range(len(game.seats))
    me, bids = game.you.seat if game.you else None, position.bids if position else ()
    told = latest_bids(game.id, position.round) if position and bids else []
    stood_in = {each.seat: each.stand_in for each in of_kind(BidPlaced, told)}
    last_bids = {each.seat: each for each in bids}
    up = position.mover if position else None
    follows = position.next_seat(position.mover) if position and not position.heads_up else None
    chairs = [
        Chair(
            game.seats[number],
            spot,
            _tag(game.seats[number], is_me=number == me, follows=number == follows),
            is_up=number == up,
            last_bid=last_bids.get(number),
            by_stand_in=stood_in.get(number, False),
        )
        for number, spot in spots(order, me).items()
    ]
    if position is None:
        return {"chairs": chairs}
    bid = position.standing_bid
    return {
        "chairs": chairs,
        "up": game.seats[position.mover],
        "total_dice": position.total_dice,
        "bid": bid,
        "bidder": game.seats[bid.seat] if bid else None,
        "bid_by_stand_in": bid and stood_in.get(bid.seat),
        "bid_at": told[-1].at if told else None,
    }


def _tag(seat: PublicSeat, *, is_me: bool, follows: bool) -> str:
    if not seat.dice_count:
        return _("out")
    if seat.resigned:
        return _("left")
    if seat.absent:
        return _("away")
    if follows:
        return _("next")
    return _("you") if is_me else ""
