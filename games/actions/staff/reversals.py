"""Ending a sanction early, and undoing a verdict that was a mistake."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.people import their_clubs
from games.actions.staff import names, penalties
from games.actions.staff.effects import Effects, quoted
from games.moderation import staff
from games.moderation.models import TAKE_BACK_WHAT_WAS_REPORTED, Report, Sanction, Verdict
from games.moderation.standing import why_silenced
from games.notifications import outbox
from games.notifications.models import Kind
from games.values.refusals import Code, RefusedError

_ALREADY_SENT = "Notices and mail that were sent cannot be called back."
_LOST: dict[str, str] = {
    Verdict.SUSPEND: (
        "The stand-in's moves, games lost on time and legs missed all stand. "
        "They take their seats back themselves."
    ),
    Verdict.BAN: (
        "They do not get back the games that they were taken out of, the ratings that followed, "
        "the legs that they missed or their feeds. Whoever became an organiser stays one."
    ),
}


@transaction.atomic
def lift(*, moderator: Player, sanction_id: int, reason: str) -> Effects:
    """Ends a deserved sanction early. It stays on the player's record."""
    given = _take_charge(moderator, sanction_id)
    if not given.is_in_force:
        raise RefusedError(Code.WRONG_STATUS, "This sanction is not in force.")
    given.lifted_at = timezone.now()
    given.save(update_fields=["lifted_at"])
    effects = _release(given, was_in_force=True)
    if given.message_id and given.kind == Verdict.HIDE_MESSAGE:
        penalties.refresh_message(given.message_id, effects)
    elif given.message_id or given.names:
        effects.stays.append("What it hid or reset stays so. Undo it instead to put that back.")
    effects.stays.append("It stays on their record.")
    staff.audit_sanction(moderator, f"lift_{given.kind}", given, reason)
    return effects


@transaction.atomic
def undo(*, moderator: Player, sanction_id: int, reason: str) -> Effects:
    """Reverses a mistaken sanction: restores what can be restored, and reopens its report."""
    report = (
        Report.objects.filter(pk__in=Sanction.objects.filter(pk=sanction_id).values("report"))
        .select_for_update(no_key=True)
        .first()
    )
    given = _take_charge(moderator, sanction_id)
    if given.undone_at:
        raise RefusedError(Code.WRONG_STATUS, "This sanction has already been undone.")
    was_in_force, given.undone_at = given.is_in_force, timezone.now()
    hid = given.kind in TAKE_BACK_WHAT_WAS_REPORTED or (
        given.kind == Verdict.HIDE_MESSAGE and was_in_force
    )
    given.lifted_at = given.lifted_at or given.undone_at
    given.save(update_fields=["lifted_at", "undone_at"])
    effects = _release(given, was_in_force=was_in_force)
    if given.message_id and hid:
        penalties.refresh_message(given.message_id, effects)
    names.put_back(given, effects)
    if report:
        _reopen(moderator, report, effects)
    effects.changes.append("The sanction is marked as undone.")
    effects.for_good.append(_ALREADY_SENT)
    staff.audit_sanction(moderator, f"undo_{given.kind}", given, reason)
    return effects


@transaction.atomic
def undo_verdict(*, moderator: Player, report_id: int, reason: str) -> Effects:
    report = Report.objects.select_for_update(no_key=True).get(pk=report_id)
    if given := report.sanctions.filter(undone_at=None).first():
        return undo(moderator=moderator, sanction_id=given.pk, reason=reason)
    if not report.verdict:
        raise RefusedError(Code.WRONG_STATUS, "This report is open.")
    effects = Effects(for_good=[_ALREADY_SENT])
    if report.verdict != Verdict.DISMISS:
        effects.stays.append("No sanction is tied to it. Undo any from the player's history.")
    _reopen(moderator, report, effects)
    why = f"Report {report.pk}. {reason}"
    staff.audit_report(moderator, "reopen_report", report, report.subject, why)
    return effects


def _take_charge(moderator: Player, sanction_id: int) -> Sanction:
    given = Sanction.objects.select_for_update(no_key=True).get(pk=sanction_id)
    locks.take_all_of(
        *([given.player] if given.player else []),
        also=lambda: (
            penalties.lock_for_message(given.message_id)
            | names.locks_for(names.may_come_back(given))
        ),
    )
    staff.require_may_sanction(moderator, given.player)
    staff.require_may_act_on_game(moderator, given.game_id or "")
    staff.require_may_act_on_club(moderator, given.club_id or "")
    return given


def _release(given: Sanction, *, was_in_force: bool) -> Effects:
    effects = Effects()
    if (player := given.player) is None:
        return effects
    who = quoted(player.name)
    penalties.refresh_standing(player)
    their_clubs.after_a_change_of_standing(player)
    if was_in_force and given.kind != Verdict.HIDE_MESSAGE:
        effects.changes.append(f"It no longer binds {who}.")
    if why_silenced(player):
        effects.stays.append("Another sanction on them stays in force.")
    if given.kind in _LOST:
        effects.for_good.append(_LOST[given.kind])
    outbox.notify([player], kind=Kind.SANCTION_UNDONE if given.undone_at else Kind.SANCTION_LIFTED)
    effects.changes.append(f"{who} is told, without your reason.")
    return effects


def _reopen(moderator: Player, report: Report, effects: Effects) -> None:
    staff.require_may_judge(moderator, report)
    report.verdict, report.resolved_at = "", None
    report.save(update_fields=["verdict", "resolved_at"])
    outbox.notify([report.reporter], kind=Kind.REPORT_REOPENED)
    effects.changes.append(f"Report {report.pk} is open again, and its sender is told so.")
