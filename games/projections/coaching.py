"""The coach's view of a finished game."""

from dataclasses import dataclass

from django.core.cache import cache

from games.bots import coach
from games.engine.events import RoundStarted
from games.engine.replay import decisions
from games.projections.events import events_after, of_kind
from games.projections.game import GameView
from games.values.tables import Status

KEEP_SECONDS = 3600


@dataclass(frozen=True, slots=True)
class Coaching:
    remarks: list[coach.Remark]
    moments: list[coach.Remark]
    """The viewer's own if they made any, and otherwise any person's."""
    dice: list[list[int]]
    """Each seat's dice at each deal, and then at the end."""


def coaching(game: GameView) -> Coaching | None:
    """Nothing until the game is over: advice on one round would help in the next."""
    if game.status != Status.FINISHED:
        return None
    events = events_after(game.id)
    remarks: list[coach.Remark] | None = cache.get(key := f"coach:{game.id}")
    if remarks is None:
        made = decisions(game.rules, [event.flat() for event in events])
        remarks = [coach.remark_on(each) for each in made]
        cache.set(key, remarks, KEEP_SECONDS)
    peoples = [each for each in remarks if game.seats[each.seat].player]
    mine = [each for each in peoples if game.you and each.seat == game.you.seat]
    dealt = [list(each.dice_counts) for each in of_kind(RoundStarted, events)]
    return Coaching(
        remarks,
        coach.moments(mine) or coach.moments(peoples),
        [*dealt, [seat.dice_count for seat in game.seats]],
    )
