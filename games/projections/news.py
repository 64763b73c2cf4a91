"""What a feed says. It is made from the public story alone, as a spectator would read it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

from django.db.models import F
from django.urls import reverse
from django.utils.translation import gettext as _

from games.engine.events import BidPlaced, Finished, Reveal, RoundStarted
from games.models import Event, Game, Member
from games.notifications.models import Feed, Post
from games.plumbing import links
from games.projections.events import events_after, of_kind, reveals_after
from games.projections.finale import matchsticks_by_reveal
from games.projections.game import seats_of
from games.projections.seats import public_seats
from games.values.events import Cancelled
from games.wording.story import Narrator
from games.wording.times import moment, move_within


@dataclass(frozen=True, slots=True)
class Item:
    type: str
    text: str
    link: str
    facts: dict[str, Any] = field(default_factory=dict)


def narrator_of(game: Game) -> Narrator:
    names = [seat.name for seat in public_seats(game, seats_of(game), None)]
    return Narrator(names, game.rules.wilds)


def title_of(feed: Feed, posts: Sequence[Post]) -> str:
    return str(feed.club or next((post.game for post in posts if post.game), "Dudo"))


def items_in(feed: Feed, post: Post) -> list[Item]:
    if (game := post.game) is None:
        return [_of_the_club(feed, post)]
    # Members need no invite, and a club's feed may have readers who are not members.
    link = links.absolute(reverse("table", args=[game.pk]))
    link += "" if feed.club_id or _was_shut_out(feed) else f"?invite={game.invite}"
    if post.about == Post.About.OPENED:
        news = [("opened", _("A table is open, for anyone in the club."), game.last_seq)]
    else:
        tell = _summed_up if game.rules.at_once else _of_play
        news = list(tell(game, post.detail["after"], post.detail["through"]))
    return [
        Item(kind, f"{game.title}: {text}", link, {"game": game.pk, "seq": seq})
        for kind, text, seq in news
    ]


def _was_shut_out(feed: Feed) -> bool:
    """Whether an invite was replaced after the feed was added. Its readers then get no new one."""
    replacements = Event.objects.filter(game__series=feed.series, seq=F("game__invite_seq"))
    return replacements.filter(at__gte=feed.created_at).exists()


def _of_play(game: Game, after: int, through: int) -> Iterator[tuple[str, str, int]]:
    narrator, events = narrator_of(game), events_after(game.pk, after, limit=through - after)
    for event in events:
        told = event.told
        if isinstance(told, RoundStarted) and told.round == 1:
            yield event.type, _dealt(narrator), event.seq
        elif isinstance(told, Finished):
            yield event.type, _the_end(game, narrator, told), event.seq
        elif isinstance(told, Reveal | RoundStarted | Cancelled):
            yield event.type, narrator.in_full(told), event.seq
    # Only the latest move of all says whom the table waits for, so a burst of bids is one line.
    moves = [each for each in events if isinstance(each.told, BidPlaced | RoundStarted)]
    current = game.open_rounds.first() if moves and not game.paused else None
    if current and current.version == moves[-1].version:
        said = [_("Waiting for %(name)s") % {"name": narrator.names[current.turn]} + "."]
        if isinstance(bid := moves[-1].told, BidPlaced):
            said.insert(0, f"{narrator.sentence(bid)}.")
        if deadline := game.deadline_of(current):
            words = _("The bell rings %(when)s.") if game.has_bell else _("Move by %(when)s.")
            is_live = game.clock.is_live
            said.append(move_within(deadline) if is_live else words % {"when": moment(deadline)})
        yield "waiting", " ".join(said), moves[-1].seq


def _summed_up(game: Game, after: int, through: int) -> Iterator[tuple[str, str, int]]:
    """Tells of a game that is dealt all at once: its deal, the score twice, and its end."""
    narrator = narrator_of(game)
    for event in events_after(game.pk, after, limit=through - after):
        told = event.told
        if isinstance(told, RoundStarted) and told.round == 1:
            yield event.type, _dealt(narrator), event.seq
        elif isinstance(told, Finished):
            yield event.type, _the_end(game, narrator, told), event.seq
        elif isinstance(told, Cancelled):
            yield event.type, narrator.in_full(told), event.seq
        elif isinstance(told, Reveal) and told.call and game.is_in_play:
            words = _score_at(game, narrator, event.seq)
            if words:
                yield "score", words, event.seq


def _score_at(game: Game, narrator: Narrator, seq: int) -> str:
    """The score after this reveal, if that ended one or two thirds of the rounds."""
    reveals = of_kind(Reveal, reveals_after(game.pk, 0, through_seq=seq))
    called, rounds = (
        [each for each in reveals if each.call],
        game.rules.rounds_for(len(narrator.names)),
    )
    if rounds is None or len(called) not in (rounds // 3, 2 * rounds // 3):
        return ""
    taken = matchsticks_by_reveal(called, len(narrator.names))[-1]
    heading = _("%(done)d of %(rounds)d rounds are over.") % {"done": len(called), "rounds": rounds}
    return (
        f"{heading} {narrator.matchsticks(taken, sorted(range(len(taken)), key=taken.__getitem__))}"
    )


def _dealt(narrator: Narrator) -> str:
    return _("Dealt: %(names)s.") % {"names": ", ".join(narrator.names)}


def _the_end(game: Game, narrator: Narrator, finished: Finished) -> str:
    if (score := game.score) is None or not score.matchsticks:
        return narrator.sentence(finished)
    by_place = sorted(range(len(score.dice)), key=score.rank)
    return f"{narrator.sentence(finished)} {narrator.matchsticks(score.matchsticks, by_place)}"


def _of_the_club(feed: Feed, post: Post) -> Item:
    link = links.absolute(reverse("club", args=[feed.club_id]) if feed.club_id else "/")
    if post.about == Post.About.TEST:
        return Item(post.about, _("This is a test. The feed works."), link)
    members = Member.objects.select_related("player").in_bulk(row[0] for row in post.detail["rows"])
    rows = [(members[pk].player, place, points) for pk, place, points in post.detail["rows"]]
    facts = {"season": post.detail["season"], "leg": post.detail["leg"]}
    heading = _("Season %(season)d, after leg %(leg)d:") % facts
    if post.detail.get("has_no_champion"):
        heading = _("Season %(season)d is over, with no champion.") % facts
    elif post.about == Post.About.CHAMPION:
        names = ", ".join(player.shown_name for player, place, _points in rows if place == 1)
        heading = _("Season %(season)d is over. Champion: %(names)s.") % (facts | {"names": names})
    lines = [f"{place}. {player.shown_name} ({points})" for player, place, points in rows]
    standings = [{"player": who.public_id, "place": at, "points": n} for who, at, n in rows]
    return Item(post.about, "\n".join([heading, *lines]), link, facts | {"standings": standings})
