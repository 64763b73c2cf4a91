"""The seats at a table, as everyone sees them."""

from collections.abc import Iterable
from dataclasses import dataclass

from django.utils import timezone

from games.engine.score import Score
from games.models import Game, Seat
from games.projections.numbered_names import names_of_seats
from games.values.emblems import Emblem


@dataclass(frozen=True, slots=True)
class PublicSeat:
    seat: int
    player: str | None
    name: str
    """Numbered, if someone had a name that looks the same here first."""
    given_name: str
    bot: str | None
    dice_count: int
    absent: bool
    """Away, or on holiday."""
    yet_to_accept: bool
    place: int | None
    emblem: Emblem = Emblem.numbered(0)  # noqa: RUF009 - it is frozen
    matchsticks: int | None = None
    rounds_won: int | None = None
    resigned: bool = False
    """The player has left a game for matchsticks, and the stand-in plays their seat to the end."""
    is_program: bool = False

    @property
    def is_in(self) -> bool:
        return self.dice_count > 0 and not self.resigned

    @property
    def is_missing(self) -> bool:
        return self.absent or self.yet_to_accept


def public_seats(game: Game, seats: Iterable[Seat], score: Score | None) -> tuple[PublicSeat, ...]:
    now, labels = timezone.now(), names_of_seats(game, seats)

    rules, is_settled = game.rules, score is not None and bool(score.out or score.is_over)

    def tally(counts: tuple[int, ...], seat: Seat) -> int | None:
        return (counts[seat.number] if counts else 0) if rules.rounds else None

    return tuple(
        PublicSeat(
            seat=seat.number,
            player=seat.player.public_id if seat.player else None,
            name=labels[seat],
            given_name=seat.player.plain_name if seat.player else seat.bot_name,
            is_program=seat.player is not None and seat.player.is_program,
            bot=seat.bot or None,
            dice_count=score.dice[seat.number] if score else rules.dice,
            absent=seat.is_absent(game, now),
            yet_to_accept=seat.yet_to_accept,
            place=score.place(seat.number) if score and is_settled else None,
            emblem=seat.emblem,
            matchsticks=tally(score.matchsticks if score else (), seat),
            rounds_won=tally(score.rounds_won if score else (), seat),
            resigned=score is not None and seat.number in score.resigned,
        )
        for seat in sorted(labels, key=lambda seat: seat.number)
    )


def host_of(seats: Iterable[Seat]) -> int | None:
    return next((seat.number for seat in seats if seat.is_host), None)
