"""What must hold after any fault. Each check gives the ids of the games that break it."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from email.message import EmailMessage
from itertools import pairwise

from benchmarks.faults.crowd import Acknowledged
from games.actions.upkeep import integrity
from games.actions.upkeep.clock import MISSED_TURNS_UNTIL_AWAY
from games.delivery import messages
from games.engine.moves import Bid, Call
from games.engine.replay import move_in
from games.models import Event, Game
from games.notifications.models import Kind, Notification
from games.projections.notices import notice_by_id
from games.values.clocks import Pause
from games.values.tables import Status


def lost_moves(acknowledged: Iterable[Acknowledged]) -> list[str]:
    made = Event.objects.exclude(actor=None).values_list("game", "version", "type", "details")
    stored = {
        (game, version, found[1])
        for game, version, kind, details in made
        if (found := move_in({"type": kind, **details}))
    }
    return [
        game
        for game, sent in acknowledged
        for move in [Bid(sent["quantity"], sent["face"]) if "face" in sent else Call(sent["type"])]
        if (game, sent["version"] + 1, move) not in stored
    ]


def damaged() -> list[str]:
    return [game for game in Game.objects.values_list("pk", flat=True) if integrity.fault_in(game)]


def unfinished(abandoned: Iterable[str]) -> list[str]:
    """Lists abandoned games that did not finish, apart from those asleep with everyone away."""
    games = Game.objects.filter(pk__in=abandoned)
    playing = games.exclude(status=Status.FINISHED).exclude(paused=Pause.ASLEEP)
    return list(playing.values_list("pk", flat=True))


def early_time_outs(abandoned: Iterable[str]) -> list[str]:
    """Finds time-outs that came early, as one that was applied twice would."""
    return [game for game, clock, waited in time_outs(abandoned) if waited < clock]


def untold_time_outs(abandoned: Collection[str], mails: Iterable[EmailMessage]) -> list[str]:
    """Each time-out has one notice, and each such notice has reached its player's mailbox."""
    notices = Notification.objects.filter(kind=Kind.TIMEOUT)
    applied = Counter(game for game, *_ in time_outs(abandoned))
    applied.subtract(notices.values_list("game", flat=True))
    read = [(mail["To"], _text(mail)) for mail in mails]
    return [game for game, unmatched in applied.items() if unmatched] + [
        str(row.game_id)
        for row in notices
        if not any(to == f"{row.player_id}@example.org" and _tells(text, row) for to, text in read)
    ]


def time_outs(abandoned: Iterable[str]) -> Iterator[tuple[str, float, float]]:
    """Yields each time-out's game, the turn's time limit, and the seconds that really passed."""
    for game in Game.objects.filter(pk__in=abandoned):
        missed = Counter[int]()
        for before, event in pairwise(game.events.exclude(type="away").order_by("seq")):
            if event.details.get("stand_in") and (
                made := move_in({"type": event.type, **event.details})
            ):
                missed[made[0]] += 1
                # After that many misses the seat is away, and the stand-in moves at once.
                timed_out = missed[made[0]] <= MISSED_TURNS_UNTIL_AWAY
            else:
                timed_out = bool(event.details.get("forfeit"))
            if timed_out:
                yield game.pk, game.turn_seconds or 0, (event.at - before.at).total_seconds()


def _text(mail: EmailMessage) -> str:
    body = mail.get_body(("plain",))
    return " ".join(body.get_content().split()) if body else ""


def _tells(text: str, row: Notification) -> bool:
    notice = notice_by_id(row.pk)
    assert notice is not None
    headline, page = messages.headline(notice), messages.page_for(notice)
    return any(after.split()[0].endswith(page) for after in text.split(f"{headline} ")[1:])
