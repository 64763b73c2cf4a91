"""Resolving reports, and giving and lifting sanctions."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Max
from django.utils import timezone

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.people import their_clubs, their_tables
from games.actions.people.players import reset_name
from games.actions.staff import interventions
from games.models import Club, Message
from games.moderation import staff
from games.moderation.models import Report, Sanction, Verdict
from games.notifications import outbox
from games.notifications.models import Feed, Kind
from games.plumbing import changes
from games.values.refusals import Code, RefusedError, invalid

TIMED = (Verdict.MUTE, Verdict.SUSPEND)


@transaction.atomic
def resolve(
    *, moderator: Player, report_id: int, verdict: str, reason: str, days: int | None
) -> None:
    report = Report.objects.select_for_update(no_key=True).get(pk=report_id)
    if report.verdict:
        raise RefusedError(Code.WRONG_STATUS, "This report has already been resolved.")
    staff.require_may_act_on_game(moderator, game_id := report.game_id or "")
    if report.club_id:
        staff.require_may_act_on_club(moderator, report.club_id)
    if not moderator.is_superuser and (report.subject.is_staff or report.reporter == moderator):
        raise RefusedError(Code.FORBIDDEN, "Reports about staff, and your own, are not for you.")
    if verdict != Verdict.DISMISS:
        sanction(
            moderator=moderator,
            player=report.subject,
            verdict=verdict,
            reason=reason,
            days=days,
            report=report,
        )
    report.verdict, report.resolved_at = verdict, timezone.now()
    report.save(update_fields=["verdict", "resolved_at"])
    outcome = Kind.REPORT_DISMISSED if verdict == Verdict.DISMISS else Kind.REPORT_UPHELD
    outbox.notify([report.reporter], kind=outcome)
    why = f"Report {report.pk}: {verdict}. {reason}"
    staff.audit(moderator, "resolve_report", player=report.subject, game=game_id, reason=why)


@transaction.atomic
def sanction(
    *,
    moderator: Player,
    player: Player,
    verdict: str,
    reason: str,
    days: int | None,
    report: Report | None = None,
) -> None:
    message_id = report.message_id if report else None
    locks.take_all_of(player, also=lambda: _their_words(player, verdict, message_id))
    player = Player.objects.get(pk=player.pk)
    staff.require_may_sanction(moderator, player)
    if verdict in TIMED and not days:
        raise invalid("days", "Say for how many days.")
    if verdict == Verdict.HIDE_MESSAGE and message_id is None:
        raise invalid("verdict", "There is no message to hide.")
    until = timezone.now() + timedelta(days=days) if days and verdict in TIMED else None
    given = Sanction.objects.create(
        player=player, kind=verdict, reason=reason, until=until, message_id=message_id
    )
    if message_id and verdict not in (Verdict.WARN, Verdict.RESET_NAME):
        interventions.hide_message(message_id=message_id, hidden=True)
    if verdict == Verdict.RESET_NAME:
        tables = their_clubs.rename_clubs_of(player, also=report.club_id if report else None)
        tables += their_tables.rename_tables_of(player, also=report.game_id if report else None)
        given.names = [player.name, *tables] if player.name_is_chosen else tables
        given.save(update_fields=["names"])
        reset_name(player)
    refresh_standing(player)
    if verdict == Verdict.SUSPEND:
        their_tables.stand_in_for(player)
    elif verdict == Verdict.BAN:
        their_clubs.after_a_change_of_standing(player)
        Feed.objects.filter(added_by=player).delete()
        their_tables.withdraw_everywhere(player, removed=True)
    detail = {"verdict": verdict, "reason": reason, "until": until and until.isoformat()}
    outbox.notify([player], kind=Kind.SANCTION, detail=detail)
    staff.audit(
        moderator, verdict, player=player, reason=f"{days} days. {reason}" if until else reason
    )


@transaction.atomic
def lift(*, moderator: Player, sanction_id: int, reason: str) -> None:
    given = Sanction.objects.select_for_update(no_key=True).get(pk=sanction_id)
    locks.take_all_of(given.player, also=lambda: _their_words(given.player, "", given.message_id))
    staff.require_may_sanction(moderator, given.player)
    if not given.is_in_force:
        raise RefusedError(Code.WRONG_STATUS, "This sanction is not in force.")
    given.lifted_at = timezone.now()
    given.save(update_fields=["lifted_at"])
    if given.message_id and given.kind == Verdict.HIDE_MESSAGE:
        interventions.hide_message(message_id=given.message_id, hidden=False)
    refresh_standing(given.player)
    their_clubs.after_a_change_of_standing(given.player)
    outbox.notify([given.player], kind=Kind.SANCTION_LIFTED)
    staff.audit(moderator, f"lift_{given.kind}", player=given.player, reason=reason)


def refresh_standing(player: Player) -> None:
    """Copies what is in force onto the player, where every request sees it with no query."""
    standing = player.sanctions.filter(lifted_at=None)
    ends = dict(standing.values_list("kind").annotate(end=Max("until")))
    player.muted_until, player.suspended_until = ends.get(Verdict.MUTE), ends.get(Verdict.SUSPEND)
    player.is_banned = Verdict.BAN in ends
    player.save(update_fields=["muted_until", "suspended_until", "is_banned"])
    changes.hang_up_on(player.public_id)


def _their_words(player: Player, verdict: str, message_id: int | None) -> locks.Wanted:
    """Where a verdict may take back something that they wrote."""
    games = set(Message.objects.filter(pk=message_id or 0).values_list("game", flat=True))
    if verdict != Verdict.RESET_NAME:
        return locks.Wanted(games=games)
    return locks.Wanted(
        set(Club.objects.filter(named_by=player).values_list("pk", flat=True)),
        games | set(their_tables.named_by(player).values_list("pk", flat=True)),
    )
