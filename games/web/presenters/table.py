"""Builds the template context for a game that has started."""

from collections import Counter
from typing import Any

from django.utils.translation import gettext as _

from games.engine.moves import ACE
from games.engine.state import SeatView
from games.projections.events import what_put_out
from games.projections.finale import finale
from games.projections.game import GameView
from games.projections.pairing import rivals_to_challenge
from games.projections.seats import PublicSeat
from games.projections.tally import rematch_of, tally
from games.web import markup
from games.web.presenters.charts import dice_rows
from games.web.presenters.felt import felt_context
from games.web.presenters.picker import picker
from games.web.presenters.plan_story import plan_story
from games.web.presenters.waiting import may_plan, waiting
from games.wording.bids import face_name
from games.wording.story import Narrator


def overview_context(game: GameView) -> dict[str, Any]:
    """The score of a game that is dealt all at once, in place of any one round."""
    score = game.score
    assert score is not None
    ranked = sorted((score.rank(seat.seat), seat.seat) for seat in game.seats)
    return {
        "me": game.seats[game.you.seat] if game.you else None,
        "my_exit": _my_exit(game),
        "overview": [(rank, game.seats[seat]) for rank, seat in ranked],
    }


def table_context(game: GameView, *, wants_odds: bool, whole_picker: bool) -> dict[str, Any]:
    position, seats = game.position, game.seats
    context: dict[str, Any] = {"me": seats[game.you.seat] if game.you else None}
    context |= felt_context(game)
    if ending := finale(game):
        return context | {
            "podium": ending.places,
            "level": _level_on_matchsticks(ending.places),
            "dice_rows": dice_rows(game, ending.places, ending.matchsticks or ending.dice),
            "facts": [
                (fact.seat, markup.sentence(fact.sentence, name=markup.short_name(fact.seat.name)))
                for fact in ending.facts
            ],
            "ratings": [(seats[change.seat], change) for change in ending.ratings],
            "tally": tally(game),
            "rematch": rematch_of(game),
            "rivals": rivals_to_challenge(game),
        }
    if position is None or game.round is None:
        return context
    mine = game.seat_view
    plan = game.you.plan if game.you and not game.awaits_my_move else None
    with_odds, idle = wants_odds and game.hints, waiting(game)
    return context | {
        "my_exit": _my_exit(game),
        "holding": _holding(mine) if mine else "",
        "odds": game.you.hint if with_odds and game.you else None,
        "waiting": idle,
        "plan": plan,
        "story_of_plan": plan_story(game, mine, plan) if mine and idle and idle.can_plan else None,
        "may_plan": may_plan(game),
        "picker": picker(game, whole=whole_picker, with_odds=with_odds),
    }


def _my_exit(game: GameView) -> str:
    """How the viewer went out, if they have."""
    if game.you is None or game.seats[game.you.seat].is_in:
        return ""
    narrator = Narrator([seat.name for seat in game.seats], game.rules.wilds)
    return narrator.in_full(what_put_out(game.id, game.you.seat).told)


def _level_on_matchsticks(places: list[PublicSeat]) -> list[PublicSeat]:
    """Those who took as many matchsticks as someone else, so that rounds won had to be counted."""
    taken = Counter(seat.matchsticks for seat in places)
    return [seat for seat in places if seat.matchsticks is not None and taken[seat.matchsticks] > 1]


def _holding(mine: SeatView) -> str:
    bid = mine.position.standing_bid
    if bid is None:
        return _("Aces are wild") if mine.position.aces_wild else _("Aces are not wild")
    held = mine.held(bid.face)
    facts = {"count": held, "faces": face_name(bid.face, held)}
    if mine.position.aces_wild and bid.face != ACE and ACE in mine.cup:
        return _("You hold %(count)d, counting aces") % facts
    return _("You hold %(count)d %(faces)s") % facts
