"""What a finished game adds to its players' records and ratings, in the move that ends it."""

from collections import Counter
from collections.abc import Sequence

from games.accounts.models import Player
from games.actions.core.locked import LockedGame
from games.engine.events import BidPlaced, PlayEvent, Resigned, Reveal, move_of
from games.engine.moves import Bid, Call, Claim, claim_of
from games.engine.odds import chance_true
from games.engine.play import Step, placing_last
from games.engine.replay import movers, play_event
from games.engine.score import Score
from games.engine.stakes import call_is_right
from games.engine.state import Position, SeatView
from games.models import Seat
from games.values import ratings

BLUFF = 0.5
"""A bluff is a bid that was more likely false than true, from its maker's own cup."""


def with_absentees_last(table: LockedGame, step: Step, *, by_the_clock: bool) -> Step:
    """As a game for matchsticks ends, ranks last whoever let a turn run out and never played."""
    if not (table.game.rules.rounds and step.score.is_over):
        return step
    played = movers(table.story(), stand_in=False)
    if not by_the_clock:
        played |= {made[0] for made in map(move_of, step.events) if made}
    idle = (seat for seat in table.people if seat.missed_at and seat.plan_round is None)
    return placing_last(step, tuple(seat.number for seat in idle if seat.number not in played))


def record(table: LockedGame) -> None:
    score, people = table.score, table.people
    played = [each for each in map(play_event, table.story()) if each]
    for seat in people:
        seat.place = score.place(seat.number)
        seat.counts = _counts(score, seat.number, played)
    if table.game.rated:
        _rate(people, {each.seat for each in played if isinstance(each, Resigned)})
    # A deleted account still counts against the others, but gains no record of its own.
    present = [seat for seat in people if seat.player and seat.player.is_active]
    Seat.objects.bulk_update(present, ["place", "counts", "rating"])


def _rate(seats: list[Seat], resigned: set[int]) -> None:
    """Updates ratings. Whoever resigned, forfeited, was removed or is away ranks last."""
    locked = Player.objects.select_for_update(no_key=True).filter(
        pk__in=[s.player_id for s in seats]
    )
    by_id = {player.pk: player for player in locked.order_by("pk")}
    players = [by_id[seat.player_id or 0] for seat in seats]
    last = max(seat.place or len(seats) for seat in seats)
    ranks = [last if seat.number in resigned or seat.away else seat.place or last for seat in seats]
    before = [ratings.Skill(player.mu, player.sigma) for player in players]
    for seat, player, skill in zip(seats, players, ratings.after_game(before, ranks), strict=True):
        player.mu, player.sigma, player.rating = skill.mu, skill.sigma, skill.rating
        seat.rating = skill.rating
    Player.objects.bulk_update(
        [each for each in players if each.is_active], ["mu", "sigma", "rating"]
    )


def _counts(final: Score, seat: int, events: Sequence[PlayEvent]) -> dict[str, int]:
    """Counts a seat's rolls, bids, bluffs and calls, leaving out the stand-in's moves.

    Rounds whose cups were never lifted are left out too, or the counts would hint at their dice.
    """
    counts: Counter[str] = Counter()
    reveals = {each.round: each for each in events if isinstance(each, Reveal)}
    for reveal in reveals.values():
        counts.update(f"rolled_{die}" for die in reveal.cups[seat])
        if reveal.call and reveal.bid and reveal.caller == seat and not reveal.stand_in:
            kind = _counted_as(reveal.call)
            counts[kind] += 1
            counts[f"{kind}_right"] += call_is_right(reveal.call, reveal.bid, reveal.count or 0)
    for bid in events:
        if isinstance(bid, BidPlaced) and bid.seat == seat and not bid.stand_in:
            if bid.round not in reveals:
                continue
            reveal = reveals[bid.round]
            dice = tuple(map(len, reveal.cups))
            then = Position(final.rules, dice, bid.round, seat, seat, palifico=reveal.palifico)
            view = SeatView(then, seat, reveal.cups[seat])
            counts["bids"] += 1
            counts["bluffs"] += chance_true(view, Bid(bid.quantity, bid.face)) < BLUFF
    return dict(counts)


def _counted_as(call: Call) -> str:
    match claim_of(call):
        case Claim.TOO_HIGH:
            return "dudo"
        case Claim.EXACT:
            return "calza"
