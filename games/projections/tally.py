"""A game and its rematches: who has won how often, and where the next one stands."""

from collections import Counter
from dataclasses import dataclass

from django.db.models import F

from games.accounts.models import Player
from games.models import Game, Seat
from games.projections.access import has_left
from games.projections.game import GameView
from games.values.tables import Status


@dataclass(frozen=True, slots=True)
class Score:
    seat: int
    name: str
    wins: int


@dataclass(frozen=True, slots=True)
class Tally:
    games: int
    scores: list[Score]
    """The scores of the players at this table, most wins first."""


def tally(game: GameView) -> Tally:
    winners = Seat.objects.filter(game__series=game.series, number=F("game__winner"))
    wins: Counter[tuple[str | None, str]] = Counter(
        winners.values_list("player__public_id", "bot_name")
    )
    scores = [
        Score(seat.seat, seat.name, wins[seat.player, seat.given_name if seat.bot else ""])
        for seat in game.seats
    ]
    finished = Game.objects.filter(series=game.series, status=Status.FINISHED).count()
    return Tally(finished, sorted(scores, key=lambda score: -score.wins))


@dataclass(frozen=True, slots=True)
class Rematch:
    id: str
    is_open: bool
    """Whether the rematch has yet to start, and the viewer can accept a seat or take one again."""
    is_mine: bool


def rematch_of(game: GameView) -> Rematch | None:
    """Returns None if no rematch has been offered, or if the offer was cancelled."""
    if game.rematch is None or game.you is None:
        return None
    status = Game.objects.values_list("status", flat=True).get(pk=game.rematch)
    if status == Status.CANCELLED:
        return None
    me = Player.objects.get(public_id=game.seats[game.you.seat].player or "")
    seat = Seat.objects.filter(game=game.rematch, player=me).first()
    may_accept = seat.yet_to_accept if seat else has_left(game.rematch, me)
    return Rematch(game.rematch, status == Status.WAITING and may_accept, seat is not None)
