"""The bots to beat one by one, and a player's record against each."""

from dataclasses import dataclass

from django.db.models import Count, Exists, F, Max, OuterRef, Q

from games.accounts.models import Player
from games.bots.levels import LEVELS, NAMES
from games.models import Seat
from games.projections.game import GameView
from games.values.tables import Status


@dataclass(frozen=True, slots=True)
class Rung:
    level: str
    won: int = 0
    lost: int = 0
    game: str | None = None
    """The id of a game against this bot that is still in play."""
    is_next: bool = False

    @property
    def name(self) -> str:
        return NAMES[self.level][0]


def ladder_of(player: Player | None) -> list[Rung]:
    """Any game against one bot alone counts. The next is the lowest that is still unbeaten."""
    records = _records(player) if player else {}
    unbeaten = next((each for each in LEVELS if not records.get(each, (0,))[0]), None)
    return [
        Rung(level, *records.get(level, (0, 0, None)), is_next=level == unbeaten)
        for level in LEVELS
    ]


def rung_played(game: GameView) -> Rung | None:
    """Returns the bot's rung if this game is the viewer against one bot, and otherwise None."""
    bots = [seat.bot for seat in game.seats if seat.bot]
    return Rung(bots[0]) if game.you and len(game.seats) == 2 and bots else None


def rung_above(rung: Rung) -> Rung | None:
    return next(map(Rung, LEVELS[LEVELS.index(rung.level) + 1 :]), None)


def _records(player: Player) -> dict[str, tuple[int, int, str | None]]:
    a_third = Seat.objects.filter(game=OuterRef("game"), number=2)
    duels = player.seats.filter(~Exists(a_third), game__seats__bot__in=LEVELS)
    rows = duels.values_list("game__seats__bot").annotate(
        won=Count("pk", filter=Q(place=1, game__winner=F("number"))),
        lost=Count("pk", filter=Q(place__gt=1)),
        playing=Max("game", filter=Q(game__status=Status.PLAYING)),
    )
    return {level: (won, lost, playing) for level, won, lost, playing in rows.order_by()}
