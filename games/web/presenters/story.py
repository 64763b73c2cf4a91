"""Merges a game's events and chat into one list of lines."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from django.utils import timezone

from games.engine.events import BidPlaced, Reveal, move_of
from games.projections.events import EventView, events_between, events_in_rounds, planned_in
from games.projections.game import GameView
from games.projections.talk import MessageView, latest_messages
from games.values.emblems import Emblem
from games.values.events import StoryEvent
from games.web import markup
from games.web.presenters.reveal import LiftedCup, RevealCard, reveal_card
from games.web.presenters.ring import spots
from games.web.presenters.stamps import Stamp
from games.wording.story import Narrator
from games.wording.voice import kept_by_voice

# Anything older is in the replay.
MOST_ROUNDS = 4
MOST_MESSAGES = 50
# An open page reloads if it lacks more lines than this, or a reveal older than this.
MOST_LINES_IN_AN_UPDATE = 40
MOST_EVENTS_IN_AN_UPDATE = 2 * MOST_LINES_IN_AN_UPDATE
LONG_UNSEEN = timedelta(minutes=1)


@dataclass(frozen=True, slots=True)
class Line:
    kind: str
    order: tuple[int, int]
    at: datetime
    mine: bool
    text: str = ""
    speaker: str = ""
    bid: BidPlaced | None = None
    stand_in: bool = False
    by_plan: bool = False
    reveal: RevealCard | None = None
    cups: tuple[tuple[str, LiftedCup], ...] = ()
    """A reveal's cups, each with its spot round the viewer's table."""
    unseen: bool = False
    first_unseen: bool = False
    emblem: Emblem | None = None
    by_another_person: bool = False
    costs_me: bool = False
    writer: str = ""
    paced: bool = False
    """Whether playback.js shows this move one step at a time."""


def story(game: GameView, events: Iterable[EventView], said: Iterable[MessageView]) -> list[Line]:
    me = game.seats[game.you.seat].player if game.you else None
    labels = {seat.player: seat.name for seat in game.seats}
    emblems = {seat.player: seat.emblem for seat in game.seats}
    talk = [
        Line(
            "said",
            (each.after_seq, each.id),
            each.at,
            each.player == me,
            each.text,
            labels.get(each.player, each.name),
            emblem=emblems.get(each.player),
            writer=each.player,
        )
        for each in said
    ]
    return sorted([*_event_lines(game, list(events)), *talk], key=lambda line: line.order)


def story_so_far(game: GameView, events: list[EventView]) -> list[Line]:
    """This round and the last, and as much more as the viewer has missed."""
    seen_seq = game.you.seen_seq if game.you else game.last_seq
    seen_message = game.you.seen_message if game.you else 0
    last_round = game.rounds_dealt - 1
    first = min([last_round, *(each.round or 0 for each in events if each.seq > seen_seq)])
    events = [each for each in events if (each.round or 0) >= first]
    begins = events[0].seq if events and events[0].round != 1 else 0
    said = [
        each
        for each in latest_messages(game, limit=MOST_MESSAGES)
        if each.after_seq >= begins or each.id > seen_message
    ]
    lines = [
        replace(line, unseen=line.order[0] > seen_seq or line.order[1] > seen_message)
        for line in story(game, events, said)
    ]
    return _with_divider(lines) if any(not line.unseen for line in lines) or begins else lines


def story_since(game: GameView, shown: Stamp) -> list[Line] | None:
    """What an open page lacks, or None if that is too much to add to it."""
    if game.has_started and game.last_seq - shown.seq > MOST_EVENTS_IN_AN_UPDATE:
        return None
    missed = events_between(game.id, shown.seq, game.last_seq) if game.has_started else []
    said = latest_messages(game, after=shown.said, limit=MOST_LINES_IN_AN_UPDATE + 1)
    lines = [replace(line, unseen=True) for line in story(game, missed, said)]
    is_long_ago = bool(missed) and (missed[0].round or 0) <= game.rounds_dealt - MOST_ROUNDS
    is_long_unseen = bool(lines) and timezone.now() - lines[0].at > LONG_UNSEEN
    # A reload sums up missed rounds in one card, so don't send them as lines.
    missed_a_round = is_long_unseen and any(line.reveal for line in lines)
    if is_long_ago or missed_a_round or len(lines) > MOST_LINES_IN_AN_UPDATE:
        return None
    return _with_divider(lines) if is_long_unseen else paced(lines)


def recent_events(game: GameView) -> list[EventView]:
    if not game.has_started:
        return []
    following = game.rounds_dealt + 1
    rounds = range(following - MOST_ROUNDS, following)
    return events_in_rounds(game.id, rounds, through_seq=game.last_seq)


def paced(lines: list[Line]) -> list[Line]:
    moves = (BidPlaced.type, Reveal.type)
    return [replace(line, paced=line.unseen and line.kind in moves) for line in lines]


def cost_to_me(reveal: Reveal, game: GameView) -> int:
    """Counts the dice that the viewer lost to this reveal's call, or the matchsticks they took."""
    mine = game.you.seat if game.you and reveal.call else None
    lost = [-each.delta for each in reveal.changes if each.seat == mine]
    taken = [each.delta for each in reveal.matchsticks if each.seat == mine]
    return sum(max(0, each) for each in (*lost, *taken))


def _with_divider(lines: list[Line]) -> list[Line]:
    first = next((line for line in lines if line.unseen), None)
    if first is None or first.mine:
        return lines
    return [replace(line, first_unseen=line is first) for line in lines]


def _event_lines(game: GameView, events: list[EventView]) -> Iterator[Line]:
    planned, me = planned_in(events), game.you.seat if game.you else None
    names = tuple(markup.short_name(seat.name) for seat in game.seats)
    narrator = Narrator(names, game.rules.wilds, markup.sentence)
    emblems = tuple(seat.emblem for seat in game.seats)
    for event in events:
        told, line = _for_everyone(event, narrator, emblems)
        if isinstance(told, BidPlaced | Reveal) and (made := move_of(told)):
            is_my_seat, mover = made[0] == me, game.seats[made[0]]
            line = replace(
                line,
                mine=is_my_seat and not told.stand_in,
                stand_in=told.stand_in,
                by_plan=event.seq in planned,
                emblem=mover.emblem,
                by_another_person=not mover.bot and (told.stand_in or not is_my_seat),
            )
        if isinstance(told, Reveal) and line.reveal:
            spot = spots(range(len(told.cups)), me)
            cups = tuple((spot[cup.seat], cup) for cup in line.reveal.cups)
            yield replace(line, cups=cups, costs_me=cost_to_me(told, game) > 0)
        elif line.text:
            yield line


@kept_by_voice(4096)
def _for_everyone(
    event: EventView, narrator: Narrator, emblems: tuple[Emblem, ...]
) -> tuple[StoryEvent, Line]:
    told, line = event.told, Line(event.type, (event.seq, 0), event.at, mine=False)
    if isinstance(told, Reveal):
        return told, replace(line, reveal=reveal_card(narrator, event, emblems))
    bid = told if isinstance(told, BidPlaced) else None
    return told, replace(line, text=narrator.sentence(told), bid=bid)
