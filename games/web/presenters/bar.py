"""The bar above a table: its name, how far the game has got, and what waits elsewhere."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from games.engine.state import Position
from games.projections.game import GameView
from games.web import markup
from games.web.presenters.stamps import Stamp
from games.wording import times


@dataclass(frozen=True, slots=True)
class Bar:
    game: str
    name: str
    club: str | None
    query: str
    stage: str
    time_left: str
    has_bell: bool
    over_by: str
    cups: int
    turns: int
    plans: int


def bar(game: GameView, stamp: Stamp, *, club: str | None, query: str) -> Bar:
    is_overview, has_bell = game.rules.at_once and not stamp.cup, bool(game.clock.round_seconds)
    deadline = game.round.deadline if game.round and (has_bell or not is_overview) else None
    ends_by = None if game.rules.at_once or game.clock.is_brief else game.ends_by
    return Bar(
        game=game.id,
        name=game.name,
        club=club,
        query=query,
        stage=_stage(game, is_overview=is_overview),
        time_left=markup.time_left(deadline) if deadline else "",
        has_bell=has_bell,
        over_by=times.day(ends_by) if game.round and ends_by else "",
        cups=stamp.cups,
        turns=stamp.turns,
        plans=stamp.plans,
    )


def _stage(game: GameView, *, is_overview: bool) -> str:
    if not (game.position and game.score):
        return _("Finished") if game.is_finished else _("Cancelled")
    if is_overview:
        counts = {"done": game.score.called, "rounds": game.score.rounds_in_all}
        return _("%(done)s of %(rounds)s played") % counts
    numbers = {"number": game.position.round, "last": _last_round(game.position)}
    if numbers["last"]:
        return _("Round %(number)s of %(last)s") % numbers
    return _("Round %(number)s") % numbers


def _last_round(position: Position) -> int | None:
    """The number of the game's last round, where that is known and rounds come one by one."""
    if position.rounds_in_all is None or position.rules.at_once:
        return None
    return position.round + position.rounds_in_all - position.called - 1
