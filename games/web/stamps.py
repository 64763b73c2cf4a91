"""What an open table or waiting room shows, small enough to send with every request."""

from dataclasses import astuple, dataclass

from games.identifiers import digest
from games.projections.game import GameView
from games.web.paging import whole_number

ROOM, TABLE = "room", "table"


@dataclass(frozen=True, slots=True)
class Stamp:
    page: str
    seq: int
    said: int
    """The last message."""
    turns: int
    """How many other tables wait for the viewer."""
    hand: str
    """Changes only when the hand must be drawn again, since that clears a half-made choice."""

    def __str__(self) -> str:
        return "-".join(map(str, astuple(self)))

    @classmethod
    def parse(cls, text: str) -> "Stamp":
        page, seq, said, turns, hand = [*text.split("-"), "", "", "", ""][:5]
        return cls(page, whole_number(seq), whole_number(said), whole_number(turns), hand)

    @classmethod
    def of(cls, game: GameView, turns: int) -> "Stamp":
        choosing = game.you is not None and game.you.legal is not None
        hand = (
            game.version,
            game.status,
            game.rematch,
            game.you and game.you.seat,
            choosing or turns,
        )
        page = TABLE if game.position else ROOM
        return cls(page, game.last_seq, game.last_message, turns, digest(repr(hand))[:8])
