"""The cups round the table, with each player's last bid and the standing bid. It is all public."""

from dataclasses import dataclass
from datetime import datetime
from functools import lru_cache
from typing import Any

from django.utils.safestring import mark_safe
from django.utils.translation import gettext as _

from games.engine.events import BidPlaced
from games.engine.moves import PlacedBid
from games.projections.events import EventView, latest_bids, of_kind
from games.projections.game import GameView
from games.projections.seats import PublicSeat
from games.web import markup
from games.web.fragments import shared
from games.web.presenters.ring import spots


@dataclass(frozen=True, slots=True)
class Chair:
    seat: PublicSeat
    tag: str
    is_up: bool
    last_bid: PlacedBid | None
    bid_stands: bool
    by_stand_in: bool


@dataclass(frozen=True, slots=True)
class Standing:
    """What lies in the middle of the table."""

    bid: PlacedBid | None
    bidder: str
    by_stand_in: bool
    ago: str
    i_open: bool
    total_dice: int
    palifico: bool


def felt_context(game: GameView, *, with_a_round: bool = True) -> dict[str, Any]:
    position = game.position if with_a_round else None
    order = position.order if position and position.order else range(len(game.seats))
    me, bids = game.you.seat if game.you else None, position.bids if position else ()
    stood_in, bid_at = (
        _told(game.id, game.edition, position.round, bids) if position else ((), None)
    )
    last_bids, bid = {each.seat: each for each in bids}, bids[-1] if bids else None
    up = position.mover if position else None
    follows = position.next_seat(position.mover) if position and not position.heads_up else None
    chairs = []
    for number, spot in spots(order, me).items():
        seat = game.seats[number]
        chair = Chair(
            seat,
            _tag(seat, is_me=number == me, follows=number == follows),
            is_up=number == up,
            last_bid=last_bids.get(number),
            bid_stands=bid is not None and bid.seat == number,
            by_stand_in=number in stood_in,
        )
        state = "up" if number == up else "" if seat.dice_count else "out"
        chairs.append(_at(f"{spot} {state} {'me' if number == me else ''}", chair))
    if position is None:
        return {"chairs": mark_safe("".join(chairs))}
    standing = Standing(
        bid,
        bidder=game.seats[bid.seat].name if bid else "",
        by_stand_in=bid is not None and bid.seat in stood_in,
        ago=markup.time_ago(bid_at) if bid_at and not game.clock.is_brief else "",
        i_open=bid is None and game.awaits_my_move,
        total_dice=position.total_dice,
        palifico=position.palifico,
    )
    return {
        "chairs": mark_safe("".join(chairs)),
        "up": game.seats[position.mover],
        "bid": bid,
        "standing": standing,
    }


def _at(classes: str, chair: Chair) -> str:
    """Each viewer has the cups in different places, so only what is inside them is shared."""
    inside = shared("table/chair.html", chair=chair)
    current = ' aria-current="true"' if chair.is_up else ""
    return f'<li class="{classes}" data-seat="{chair.seat.seat}"{current}>{inside}</li>'


@lru_cache(maxsize=1024)
def _told(
    game_id: str, _edition: int, number: int, bids: tuple[PlacedBid, ...]
) -> tuple[tuple[int, ...], datetime | None]:
    """The seats whose last bid was the stand-in's, and when the last of these bids was made."""
    events = latest_bids(game_id, number) if bids else []
    # A bid may have come in since the round was read.
    told = [each for each in events if _placed(each) in bids]
    last = {each.seat: each.stand_in for each in of_kind(BidPlaced, told)}
    return tuple(seat for seat in last if last[seat]), told[-1].at if told else None


def _placed(event: EventView) -> PlacedBid:
    return PlacedBid(**{key: event.details[key] for key in ("seat", "quantity", "face")})


def _tag(seat: PublicSeat, *, is_me: bool, follows: bool) -> str:
    if not seat.dice_count:
        return _("out")
    if seat.resigned:
        return _("gone")
    if seat.absent:
        return _("away")
    if follows:
        return _("you're next") if is_me else _("next")
    return _("you") if is_me else ""
