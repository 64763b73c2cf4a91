"""The strategy that plays for whoever is absent.

Its moves are marked, so it must not give away the cup that it plays from: it often names a face
that it does not favour, and opens on a quantity that does not depend on its dice. It is middling on
purpose, so that staying away never pays (`scripts/bench plans`).
"""

from random import Random

from games.bots.characters import Character
from games.engine.legal import legal_moves
from games.engine.moves import Bid, Move
from games.engine.odds import expected_count
from games.engine.state import SeatView

MANNER = Character(trust=0.0, first_bluff=0.7, later_bluff=0.5, nerve=0.2, opening=0.0)


def move_for_the_absent(view: SeatView, chance: Random) -> Move:
    move = MANNER.choose(view, chance)
    if view.position.bids or not isinstance(move, Bid):
        return move
    elsewhere = expected_count(view, move.face) - view.held(move.face)
    return Bid(max(legal_moves(view.position).least[move.face], int(elsewhere)), move.face)
