"""Who has won how often, over a game and its rematches."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import F

from games.models import Seat
from games.projections.game import GameView


@dataclass(frozen=True, slots=True)
class Score:
    seat: int
    name: str
    wins: int


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    scores: list[Score]
    """For those at this table, most wins first."""


def tally(game: GameView) -> Tally:
    winners = Seat.objects.filter(game__series=game.series, number=F("game__winner"))
    wins: Counter[tuple[str | None, str]] = Counter(
        winners.values_list("player__public_id", "bot_name")
    )
    scores = [
        Score(seat.seat, seat.name, wins[seat.player, seat.given_name if seat.bot else ""])
        for seat in game.seats
    ]
    return Tally(wins.total(), sorted(scores, key=lambda score: -score.wins))
