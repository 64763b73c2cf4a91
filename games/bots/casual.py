"""A beginner, who guesses the count by rule of thumb and sticks to its favourite face."""

from random import Random

from games.engine.legal import legal_moves
from games.engine.moves import Bid, Call, Move
from games.engine.odds import expected_count
from games.engine.state import SeatView

# Both are in dice: how far the bot's guesses stray, and how far above a guess it still believes.
GUESS_ERROR = 1.0
TRUST = 0.25


def choose(view: SeatView, chance: Random) -> Move:
    def guess(face: int) -> float:
        rough = expected_count(view, face) + chance.gauss(0, GUESS_ERROR)
        return min(max(rough, view.held(face)), view.held(face) + view.unseen)

    least = legal_moves(view.position).least
    possible = [face for face in least if least[face] <= view.held(face) + view.unseen]
    standing = view.position.standing_bid
    if standing and (
        not possible
        or standing.quantity > view.held(standing.face) + view.unseen
        or standing.quantity > guess(standing.face) + TRUST
    ):
        return Call.DUDO
    face = max(possible, key=lambda face: (view.held(face), chance.random()))
    return Bid(least[face] if standing else max(least[face], int(guess(face)) - 1), face)
