"""The tables that hold games. Only `games.actions` changes a game or its story."""

from games.models import deal
from games.models.club import Club, Member
from games.models.event import Event
from games.models.game import Game
from games.models.handover import Handover
from games.models.message import Message
from games.models.open_round import OpenRound
from games.models.pulse import Pulse
from games.models.puzzle import PuzzleAnswer
from games.models.receipt import Receipt
from games.models.season import Entry, Season, Standing
from games.models.seat import Seat, ShelvedNotes
from games.models.study import Study

# Deal is left out on purpose: an import contract lists who may read `games.models.deal`.
__all__ = [
    "Club",
    "Entry",
    "Event",
    "Game",
    "Handover",
    "Member",
    "Message",
    "OpenRound",
    "Pulse",
    "PuzzleAnswer",
    "Receipt",
    "Season",
    "Seat",
    "ShelvedNotes",
    "Standing",
    "Study",
    "deal",
]
