"""A player's record, from finished games only, and the leaderboard."""

from collections import Counter
from dataclasses import dataclass
from datetime import datetime

from django.db.models import Count, F, OuterRef, Q, Subquery
from django.db.models.functions import Coalesce
from django.utils.translation import gettext as _

from games.accounts.models import Departure, Player
from games.engine.moves import FACES
from games.identifiers import is_id
from games.models import Seat
from games.values.emblems import Emblem
from games.values.names import DELETED_NAME, marked
from games.values.ratings import Skill
from games.values.refusals import Code, RefusedError

LEADERS, RIVALS = 100, 10


@dataclass(frozen=True, slots=True)
class Share:
    count: int
    of: int

    @property
    def rate(self) -> float | None:
        return self.count / self.of if self.of else None


@dataclass(frozen=True, slots=True)
class Rivalry:
    id: str
    name: str
    ahead: int
    behind: int
    games: int


@dataclass(frozen=True, slots=True)
class Leader:
    public_id: str
    name: str
    rating: int
    rank: int
    emblem: Emblem
    is_program: bool

    @property
    def shown_name(self) -> str:
        return marked(self.name, is_program=self.is_program)


@dataclass(frozen=True, slots=True)
class RatingChange:
    seat: int
    before: int
    after: int

    @property
    def by(self) -> int:
        return self.after - self.before


@dataclass(frozen=True, slots=True)
class RatingPoint:
    at: datetime
    rating: int


@dataclass(frozen=True, slots=True)
class Profile:
    id: str
    name: str
    rating: int | None
    ratings: list[RatingPoint]
    wins: Share
    bluffs: Share
    dudos: Share
    calzas: Share
    rolls: list[int]
    head_to_head: list[Rivalry]
    emblem: Emblem
    is_program: bool

    @property
    def shown_name(self) -> str:
        return marked(self.name, is_program=self.is_program)


def profile(public_id: str, viewer: Player | None) -> Profile:
    found = Player.objects.filter(public_id=public_id, is_active=True)
    if not is_id(public_id) or (player := found.first()) is None:
        raise RefusedError(Code.NOT_FOUND, why_gone(public_id) or _("There is no such player."))
    played = player.seats.exclude(place=None).order_by("game__ended_at", "pk")
    rows = list(played.values_list("place", "counts", "rating", "game__ended_at"))
    counts: Counter[str] = Counter()
    for row in rows:
        counts.update(row[1])
    return Profile(
        id=player.public_id,
        name=player.plain_name,
        is_program=player.is_program,
        rating=player.rating,
        ratings=[
            RatingPoint(at, rating) for *_rest, rating, at in rows if at and rating is not None
        ],
        wins=Share(sum(row[0] == 1 for row in rows), len(rows)),
        bluffs=Share(counts["bluffs"], counts["bids"]),
        dudos=Share(counts["dudo_right"], counts["dudo"]),
        calzas=Share(counts["calza_right"], counts["calza"]),
        rolls=[counts[f"rolled_{face}"] for face in FACES],
        head_to_head=_head_to_head(player, viewer) if viewer else [],
        emblem=player.emblem,
    )


def leaders(*, programs: bool = False) -> list[Leader]:
    rated = Player.objects.filter(rating__isnull=False, is_active=True, is_banned=False)
    best = list(rated.filter(is_program=programs).order_by("-rating", "pk")[:LEADERS])
    ratings = [each.rating or 0 for each in best]
    return [
        Leader(
            each.public_id,
            each.plain_name,
            rating,
            ratings.index(rating) + 1,
            each.emblem,
            programs,
        )
        for each, rating in zip(best, ratings, strict=True)
    ]


def why_gone(public_id: str) -> str:
    """Says why a player is gone. Returns "" if they are still here, or never existed."""
    found = Player.objects.filter(public_id=public_id, is_active=False)
    if not is_id(public_id) or (player := found.first()) is None:
        return ""
    if player.name == DELETED_NAME or Departure.objects.filter(player=player, into=None).exists():
        return _("This player has deleted their account.")
    return _("This guest has signed in to an account, and their games went with them.")


def rating_changes(game_id: str) -> list[RatingChange]:
    """Returns each seat's rating after this game, and after that player's previous rated game."""
    ended = OuterRef("game__ended_at")
    is_earlier = Q(game__ended_at__lt=ended) | Q(game__ended_at=ended, pk__lt=OuterRef("pk"))
    earlier = Seat.objects.filter(is_earlier, player=OuterRef("player"), rating__isnull=False)
    before = Subquery(earlier.order_by("-game__ended_at", "-pk").values("rating")[:1])
    seats = Seat.objects.filter(game=game_id, rating__isnull=False).order_by("place", "number")
    return [
        RatingChange(*row)
        for row in seats.values_list("number", Coalesce(before, Skill().rating), "rating")
    ]


def _head_to_head(player: Player, viewer: Player) -> list[Rivalry]:
    """Whom someone plays is their own business, so another viewer sees only their own line."""
    others = Seat.objects.filter(
        game__seats__player=player, place__isnull=False, player__is_active=True
    )
    others = others.exclude(player=player) if viewer == player else others.filter(player=viewer)
    theirs = F("game__seats__place")
    lines = others.values_list("player__public_id", "player__name", "player__is_program").annotate(
        games=Count("pk"),
        ahead=Count("pk", filter=Q(place__gt=theirs)),
        behind=Count("pk", filter=Q(place__lt=theirs)),
    )
    most_played = lines.order_by("-games", "player__name")[:RIVALS]
    return [
        Rivalry(id, marked(name, is_program=is_program), ahead, behind, games)
        for id, name, is_program, games, ahead, behind in most_played
    ]
