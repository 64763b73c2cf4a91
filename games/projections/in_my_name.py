"""What a player's plans and the stand-in have done in their name, and how it went."""

from collections import defaultdict
from dataclasses import dataclass, replace

from django.db.models import QuerySet
from django.utils.translation import gettext as _

from games.engine.events import BidPlaced, Reveal, move_of
from games.engine.moves import Bid, Move, counts_as
from games.models import OpenRound
from games.plumbing.prepared import prepared
from games.projections.events import latest_moves
from games.projections.game import GameView
from games.wording.coaching import move_in_words
from games.wording.story import Narrator

MOST_ROUNDS = 6


@dataclass(frozen=True, slots=True)
class Deed:
    seq: int
    round: int
    by_plan: bool
    """False if the stand-in made the move."""
    move: Move
    reveal: Reveal | None
    """None while the round's cups are down, or if a later deed tells how it ended."""
    was_an_undoubted_lie: bool


def done_in_my_name(game: GameView, *, after: int) -> list[Deed]:
    """The viewer's last such move in each round after this event, and their plans' boldest lie.

    If the rounds are too many, those that a plan played are kept before the stand-in's.
    """
    if game.you is None or after >= game.last_seq:
        return []
    events = latest_moves(game.id, after=after, through_seq=game.last_seq)
    told = {each.seq: each.told for each in events}
    reveals = {each.round: each for each in told.values() if isinstance(each, Reveal)}
    # Everyone's secret marks are read here, so only the viewer's own moves may be taken from them.
    secret = _planned(game.id)
    planned = {seq for seqs in (*secret, *(r.planned for r in reveals.values())) for seq in seqs}
    rounds: defaultdict[int, list[Deed]] = defaultdict(list)
    for seq, event in told.items():
        assert isinstance(event, BidPlaced | Reveal)
        made, reveal = move_of(event), reveals.get(event.round)
        if made and made[0] == game.you.seat and (event.stand_in or seq in planned):
            got_away = reveal is not None and _is_an_undoubted_lie(made[1], reveal, game)
            deed = Deed(seq, event.round, seq in planned, made[1], reveal, got_away)
            rounds[event.round].append(deed)
    ranked = sorted(rounds.values(), key=lambda its: (any(e.by_plan for e in its), its[-1].seq))
    kept = []
    for *earlier, last in sorted(ranked[-MOST_ROUNDS:], key=lambda its: its[-1].seq):
        lies = [each for each in earlier if each.by_plan and each.was_an_undoubted_lie]
        kept += [*(replace(each, reveal=None) for each in lies[-1:]), last]
    return kept


@prepared
def _planned(game_id: str) -> QuerySet[OpenRound, list[int]]:
    return OpenRound.objects.filter(game=game_id).values_list("planned", flat=True)


def describe_deed(deed: Deed, narrator: Narrator) -> str:
    if isinstance(deed.move, Bid):
        by_plan, by_stand_in = (
            _("Your plan said %(move)s."),
            _("The stand-in said %(move)s for you."),
        )
    else:
        by_plan = _("Your plan called %(move)s.")
        by_stand_in = _("The stand-in called %(move)s for you.")
    parts = [
        _("Round %(round)d:") % {"round": deed.round},
        (by_plan if deed.by_plan else by_stand_in) % {"move": move_in_words(deed.move)},
        _("It was not true, and nobody doubted it.") if deed.was_an_undoubted_lie else "",
        _ending(deed.reveal, narrator) if deed.reveal else "",
    ]
    return " ".join(filter(None, parts))


def _ending(reveal: Reveal, narrator: Narrator) -> str:
    return narrator.verdict(reveal) if reveal.call else f"{narrator.heading(reveal)}."


def _is_an_undoubted_lie(move: Move, reveal: Reveal, game: GameView) -> bool:
    if not (isinstance(move, Bid) and reveal.bid) or move == Bid(
        reveal.bid.quantity, reveal.bid.face
    ):
        return False
    wild = game.rules.wilds and not reveal.palifico
    dice = (die for cup in reveal.cups for die in cup)
    return sum(counts_as(die, move.face, aces_wild=wild) for die in dice) < move.quantity
