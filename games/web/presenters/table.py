"""Builds the template context for a game that has started."""

from typing import Any

from django.utils.translation import gettext as _

from games.engine.events import BidPlaced
from games.engine.moves import ACE
from games.engine.state import SeatView
from games.engine.styles import STYLES
from games.projections.events import EventView
from games.projections.finale import finale
from games.projections.game import GameView
from games.projections.tally import rematch_of, tally
from games.web import markup
from games.web.presenters.charts import dice_rows
from games.web.presenters.ladder import picture
from games.web.presenters.picker import picker
from games.web.presenters.waiting import waiting
from games.wording.bids import face_name
from games.wording.plans import style_name


def table_context(
    game: GameView, events: list[EventView], *, wants_odds: bool, whole_picker: bool
) -> dict[str, Any]:
    position, seats = game.position, game.seats
    context: dict[str, Any] = {"me": seats[game.you.seat] if game.you else None}
    if ending := finale(game):
        return context | {
            "winner": ending.places[0],
            "podium": ending.places,
            "dice_rows": dice_rows(game, ending.places, ending.dice),
            "facts": [
                (fact.seat, markup.sentence(fact.sentence, name=markup.short_name(fact.seat.name)))
                for fact in ending.facts
            ],
            "ratings": [(seats[change.seat], change) for change in ending.ratings],
            "tally": tally(game),
            "rematch": rematch_of(game),
        }
    if position is None or game.round is None:
        return context
    bid, mine = position.standing_bid, game.seat_view
    plan = game.you.plan if game.you and not game.awaits_my_move else None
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
        "plan": plan,
        "styles": [(style, style_name(style)) for style in STYLES],
        "ladder": picture(plan, game, mine) if plan and mine else None,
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
