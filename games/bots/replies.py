"""How the expert answers a bid in a duel, as its rival sees it: over every cup that it may hold."""

from dataclasses import replace
from functools import cache, lru_cache, partial

from games.bots import duels
from games.bots.hands import hands_of
from games.engine.deal import Cup
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move, PlacedBid
from games.engine.state import SeatView

Reply = dict[Call, float]
"""How often the expert makes each call. The rest of the time it raises."""


@lru_cache(maxsize=128)
def replies_to_raises(view: SeatView) -> dict[Bid, Reply]:
    """Returns the reply to each least raise, or {} if the expert never bids as the rival has."""
    position = view.position
    if not (variant := duels.variant(position)):
        return {}
    rival = position.next_seat(view.seat)
    pages = cache(partial(duels.read_page, variant, view.unseen, len(view.cup)))

    def mix(cup: Cup, bids: tuple[PlacedBid, ...]) -> dict[Move, float]:
        return duels.look_up(pages, SeatView(replace(position, bids=bids, turn=rival), rival, cup))

    hands = hands_of(view.unseen, position.aces_wild)
    cups = dict(zip(hands.cups, hands.prior, strict=True))
    for index, placed in enumerate(position.bids):
        if placed.seat == rival:
            made, before = Bid(placed.quantity, placed.face), position.bids[:index]
            cups = {
                cup: weight * chance
                for cup, weight in cups.items()
                if (chance := mix(cup, before).get(made))
            }
    if not cups:
        return {}
    legal, total, replies = legal_moves(position), sum(cups.values()), {}
    for face, quantity in legal.least.items():
        bids = (*position.bids, PlacedBid(view.seat, quantity, face))
        reply = dict.fromkeys(legal.calls, 0.0)
        for cup, weight in cups.items():
            answers = mix(cup, bids)
            for call in reply:
                reply[call] += weight * answers.get(call, 0)
        # Rounding keeps a certainty at exactly 1.
        replies[Bid(quantity, face)] = {call: round(reply[call] / total, 6) for call in reply}
    return replies
