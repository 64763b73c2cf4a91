"""A table as it opens: the round in play, with what was missed folded into one card above it."""

from dataclasses import dataclass, replace
from itertools import groupby

from django.utils import timezone
from django.utils.html import format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.engine.events import BidPlaced, Reveal
from games.projections.events import EventView, event_at, events_in_rounds, of_kind, reveals_after
from games.projections.game import GameView
from games.web import markup
from games.web.presenters.reveal import RevealCard
from games.web.presenters.story import (
    LONG_UNSEEN,
    MOST_LINES_IN_AN_UPDATE,
    Line,
    cost_to_me,
    paced,
    story,
    story_so_far,
)
from games.wording.rules import dice_amount, matchstick_amount

MOST_NAMED = 2
# These cap the card of missed rounds. The rest are loaded on request.
LATEST_ROUNDS = 3
COSTLY_ROUNDS = 5
ROUNDS_ON_REQUEST = 10
LAST_BIDS = 6
LIFTED = 6


@dataclass(frozen=True, slots=True)
class PastRound:
    ending: RevealCard
    lines: list[Line]
    is_open: bool = False
    is_abridged: bool = False


@dataclass(frozen=True, slots=True)
class Gap:
    """Rounds that are left out until they are asked for."""

    first: int
    last: int
    verdict: str = ""


@dataclass(frozen=True, slots=True)
class Missed:
    rounds: list[PastRound | Gap]
    news: str

    @property
    def is_open(self) -> bool:
        return any(isinstance(each, PastRound) and each.is_open for each in self.rounds)


@dataclass(frozen=True, slots=True)
class Opening:
    story: list[Line]
    last_round: PastRound | None = None
    """The previous round, set only if the viewer missed none."""
    missed: Missed | None = None


def opening(game: GameView, events: list[EventView]) -> Opening:
    lines = story_so_far(game, events)
    if not game.has_started:
        return Opening(lines)
    number, seen_seq = game.rounds_dealt, game.you.seen_seq if game.you else game.last_seq
    if _is_still_unfolding(lines, events, seen_seq):
        number = next(each.round or 1 for each in events if each.seq > seen_seq)
        lines = paced(lines)
    begins = next((each.seq for each in events if each.round == number), 0) if number > 1 else 0
    shown = [line for line in lines if line.order[0] >= begins or (line.unseen and line.speaker)]
    unseen = [each for each in _reveals_after(game, events, seen_seq) if each.seq < begins]
    if unseen:
        missed = _missed(game, events, unseen)
        return Opening([replace(line, first_unseen=False) for line in shown], missed=missed)
    last = [each for each in events if each.type == Reveal.type and each.round == number - 1]
    return Opening(shown, _past_round(game, events, last[0], is_news=False) if last else None)


def rounds_on_request(game: GameView, first: int, last: int) -> list[PastRound | Gap]:
    """Returns the first few rounds of the range, and a `Gap` for the rest."""
    last = min(last, game.rounds_dealt)
    if not 0 < first <= last:
        return []
    numbers = range(first, last + 1)[:ROUNDS_ON_REQUEST]
    events = events_in_rounds(game.id, numbers, through_seq=game.last_seq)
    reveals = [each for each in events if each.type == Reveal.type]
    rest = [Gap(numbers.stop, last)] if numbers.stop <= last else []
    return [*(_past_round(game, events, each, is_news=False) for each in reveals), *rest]


def missed_side_by_side(game: GameView, unseen: list[EventView]) -> Missed:
    """The reveals since the last visit to a table that is dealt all at once.

    A few are staged, the viewer's own calls before any others, and the rest are told in a line.
    """
    cards = [(line, line.reveal) for line in story(game, unseen, ()) if line.reveal]
    staged = sorted(cards, key=lambda card: (not card[0].mine, not card[0].costs_me))[:LIFTED]
    rounds: list[PastRound | Gap] = [
        *(
            PastRound(card, [replace(line, unseen=True)], is_open=True)
            for line, card in cards
            if (line, card) in staged
        ),
        *(
            Gap(card.round, card.round, card.verdict)
            for line, card in cards
            if (line, card) not in staged
        ),
    ]
    count = len(unseen)
    words = ngettext("%(count)d round has ended.", "%(count)d rounds have ended.", count)
    return Missed(
        rounds, f"{words % {'count': count}} {_matchsticks(game, of_kind(Reveal, unseen))}"
    )


def _matchsticks(game: GameView, reveals: list[Reveal]) -> str:
    if taken := sum(cost_to_me(each, game) for each in reveals):
        return _("You took %(sticks)s.") % {"sticks": matchstick_amount(taken)}
    return _("You took no matchstick.")


def _missed(game: GameView, events: list[EventView], unseen: list[EventView]) -> Missed:
    """Keeps the latest rounds and the last that cost the viewer dice, so a knockout shows."""
    reveals = of_kind(Reveal, unseen)
    costly = [each.round for each in reveals if cost_to_me(each, game)]
    kept = {*costly[-COSTLY_ROUNDS:], *(each.round for each in reveals[-LATEST_ROUNDS:])}
    rounds: list[PastRound | Gap] = []
    for is_kept, stretch in groupby(unseen, lambda each: each.round in kept):
        if is_kept:
            rounds += [_past_round(game, events, each, is_news=True) for each in stretch]
        else:
            numbers = [each.round or 1 for each in stretch]
            rounds.append(Gap(numbers[0], numbers[-1]))
    latest = rounds[-1]
    assert isinstance(latest, PastRound)
    return Missed(rounds, _news(game, unseen, latest.ending))


def _is_still_unfolding(lines: list[Line], events: list[EventView], seen_seq: int) -> bool:
    """Whether the unseen moves are few, recent and by the viewer or bots, so can be played."""
    unseen = [line for line in lines if line.order[0] > seen_seq]
    is_whole = bool(events) and (events[0].round == 1 or events[0].seq <= seen_seq + 1)
    return (
        is_whole
        and 0 < len(unseen) <= MOST_LINES_IN_AN_UPDATE
        and timezone.now() - unseen[0].at < LONG_UNSEEN
        and not any(line.by_another_person for line in unseen)
    )


def _reveals_after(game: GameView, events: list[EventView], seq: int) -> list[EventView]:
    if events and events[0].round != 1 and events[0].seq > seq + 1:
        return reveals_after(game.id, seq, through_seq=game.last_seq)
    return [each for each in events if each.type == Reveal.type and each.seq > seq]


def _past_round(
    game: GameView, events: list[EventView], reveal: EventView, *, is_news: bool
) -> PastRound:
    """Builds a finished round from its reveal and whichever of its last bids are in `events`."""
    played = [each for each in events if each.round == reveal.round and each.type == BidPlaced.type]
    *bids, lifted = story(game, [*played[-LAST_BIDS:], reveal], ())
    cause = story(game, _cause_of_a_void(game, reveal), ())
    assert lifted.reveal is not None
    [told] = of_kind(Reveal, [reveal])
    is_the_latest = told.round == game.rounds_dealt - 1
    sides = (told.caller, told.bid.seat) if told.bid else ()
    was_mine = is_the_latest and game.you is not None and game.you.seat in sides
    is_open = is_news and (lifted.costs_me or was_mine or told.follows_a_restore)
    is_my_end = bool(is_news and cause and game.you and told.changes[0].seat == game.you.seat)
    if is_open or is_my_end:
        return PastRound(lifted.reveal, [*cause, replace(lifted, unseen=True)], is_open=True)
    is_abridged = len(played) > len(bids) or (told.bid is not None and not played)
    return PastRound(lifted.reveal, [*bids, *cause, lifted], is_abridged=is_abridged)


def _cause_of_a_void(game: GameView, reveal: EventView) -> list[EventView]:
    """The resignation, forfeit or removal that voided a round. It comes just before the reveal."""
    is_void = reveal.details["call"] is None and reveal.details["changes"]
    return [event_at(game.id, reveal.seq - 1)] if is_void else []


def _news(game: GameView, unseen: list[EventView], latest: RevealCard) -> str:
    """Sums up the missed rounds, as in "You lost a die. Javi is out"."""
    reveals = of_kind(Reveal, unseen)
    # A finished game shows its last reveal separately, but the totals must include it.
    if game.last_reveal and game.last_reveal not in unseen:
        reveals += of_kind(Reveal, [game.last_reveal])
    lost = sum(cost_to_me(each, game) for each in reveals)
    said = [_("You lost %(dice)s.") % {"dice": dice_amount(lost)}] if lost else []
    if game.rules.rounds:
        said = [_matchsticks(game, reveals)] if lost or len(reveals) > 1 else []
    gone = [seat for seat in game.seats if reveals[0].cups[seat.seat] and not seat.dice_count]
    others = [seat for seat in gone if not (game.you and seat.seat == game.you.seat)]
    if others != gone:
        said.append(_("You are out."))
    if len(others) > MOST_NAMED:
        said.append(_("%(count)d others are out.") % {"count": len(others)})
    else:
        said += [
            markup.sentence(_("%(name)s is out."), name=markup.short_name(seat.name))
            for seat in others
        ]
    if not said:
        said = [latest.verdict if len(reveals) == 1 else _("You lost no dice.")]
    rounds = ngettext(
        "While you were away: %(count)d round.",
        "While you were away: %(count)d rounds.",
        len(reveals),
    )
    return format_html_join(
        " ", "{}", ((each,) for each in [rounds % {"count": len(reveals)}, *said])
    )
