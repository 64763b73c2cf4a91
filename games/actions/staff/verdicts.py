"""Resolving reports, and giving sanctions."""

from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.actions.core import locks
from games.actions.staff import names, penalties
from games.actions.staff.effects import Effects, quoted
from games.moderation import staff
from games.moderation.models import TAKE_BACK_WHAT_WAS_REPORTED, Report, Sanction, Verdict
from games.notifications import outbox
from games.notifications.models import Kind
from games.projections.names import Name, name_of_player, names_in
from games.values.refusals import Code, RefusedError, invalid

TIMED = (Verdict.MUTE, Verdict.SUSPEND)


@transaction.atomic
def resolve(
    *,
    moderator: Player,
    report_id: int,
    verdict: str,
    reason: str,
    days: int | None,
    which: str = "",
    every_name: bool = False,
) -> Effects:
    """`which` is the kind of name that is meant, if the report does not say."""
    report = Report.objects.select_for_update(no_key=True).get(pk=report_id)
    if report.verdict:
        raise RefusedError(Code.WRONG_STATUS, "This report has already been resolved.")
    staff.require_may_judge(moderator, report)
    player = report.subject
    if verdict == Verdict.DISMISS:
        effects, outcome = Effects(), Kind.REPORT_DISMISSED
        effects.changes.append("The report is closed, and its sender hears that nothing was done.")
        effects.stays.append("Nobody else is told, and nothing else changes.")
    else:
        name = _the_name_meant(report, which)
        player, outcome = name.author, Kind.REPORT_UPHELD
        effects = sanction(
            moderator=moderator,
            player=player,
            verdict=verdict,
            reason=reason,
            days=days,
            every_name=every_name,
            name=name,
            report=report,
        )
        effects.changes.append("The report is closed, and its sender hears that action was taken.")
    report.verdict, report.resolved_at = verdict, timezone.now()
    report.save(update_fields=["verdict", "resolved_at"])
    outbox.notify([report.reporter], kind=outcome)
    why = f"Report {report.pk}: {verdict}. {reason}"
    staff.audit_report(moderator, "resolve_report", report, player, why)
    return effects


@transaction.atomic
def reset_name(*, moderator: Player, name: Name, reason: str) -> Effects:
    """Resets the name of a table or a club that nobody has reported."""
    if name.game:
        staff.require_may_act_on_game(moderator, name.game.pk)
    if name.club:
        staff.require_may_act_on_club(moderator, name.club.pk)
    return sanction(
        moderator=moderator,
        player=name.author,
        verdict=Verdict.RESET_NAME,
        reason=reason,
        days=None,
        name=name,
    )


@transaction.atomic
def sanction(
    *,
    moderator: Player,
    player: Player | None,
    verdict: str,
    reason: str,
    days: int | None,
    every_name: bool = False,
    name: Name | None = None,
    report: Report | None = None,
) -> Effects:
    """`player` is None for a sanction on a `name` whose author is gone or unknown."""
    if name is None:
        assert player is not None
        name = name_of_player(Player.objects.get(pk=player.pk))
    message_id = report.message_id if report else None
    _require_sense(verdict, days, name, message_id, every_name=every_name)
    takes_back = verdict in TAKE_BACK_WHAT_WAS_REPORTED
    is_about_it = verdict == Verdict.RESET_NAME or (
        takes_back and report is not None and report.is_about_a_name and bool(name.text)
    )
    reset = names.Reset(name, every_name) if is_about_it or every_name else None
    locks.take_all_of(
        *([player] if player else []),
        also=lambda: (
            penalties.lock_for_message(message_id) | names.locks_for(reset.found() if reset else [])
        ),
    )
    player = player and Player.objects.get(pk=player.pk)
    staff.require_may_sanction(moderator, player)
    if player and not player.is_active:
        raise RefusedError(Code.WRONG_STATUS, "This player has been deleted, or merged.")
    until = timezone.now() + timedelta(days=days) if days and verdict in TIMED else None
    given = Sanction.objects.create(
        player=player,
        kind=verdict,
        reason=reason,
        until=until,
        message_id=message_id,
        report=report,
    )
    effects = Effects()
    if player:
        penalties.impose(player, verdict, days, effects)
    if message_id and (takes_back or verdict == Verdict.HIDE_MESSAGE):
        penalties.refresh_message(message_id, effects)
    elif message_id:
        effects.stays.append("The message stays as it is.")
    if reset:
        names.reset(given, reset, effects)
    else:
        effects.stays.append("No name is reset.")
    if player and verdict == Verdict.BAN:
        names.note_what_is_left(player, effects)
    _tell_and_record(moderator, given, name if reset else None, days, effects)
    return effects


def _the_name_meant(report: Report, which: str) -> Name:
    possible = names_in(report)
    meant = [name for name in possible if len(possible) == 1 or name.kind == which]
    if not meant:
        raise invalid("which", "Say which name this is about.")
    return meant[0]


def _require_sense(
    verdict: str, days: int | None, name: Name, message_id: int | None, *, every_name: bool
) -> None:
    if name.author is None and verdict != Verdict.RESET_NAME:
        raise invalid("verdict", "Its author is gone or unknown, so the name can only be reset.")
    if verdict in TIMED and not days:
        raise invalid("days", "Say for how many days.")
    if verdict == Verdict.HIDE_MESSAGE and message_id is None:
        raise invalid("verdict", "There is no message to hide.")
    if verdict == Verdict.RESET_NAME and not name.text:
        raise invalid("verdict", "There is no name to reset.")
    if every_name and verdict != Verdict.BAN:
        raise invalid("every_name", "Only a ban resets every name.")


def _tell_and_record(
    moderator: Player, given: Sanction, reset: Name | None, days: int | None, effects: Effects
) -> None:
    if player := given.player:
        detail = {"reason": given.reason, "until": given.until and given.until.isoformat()}
        if reset and reset.text:
            stood = any(each["kind"] == reset.kind for each in given.erased)
            about = {"name": reset.text, "of": reset.kind if stood else "former_name"}
            told = detail | about | {"verdict": Verdict.RESET_NAME.value}
            outbox.notify([player], kind=Kind.SANCTION, detail=told)
        if given.kind != Verdict.RESET_NAME:
            outbox.notify([player], kind=Kind.SANCTION, detail=detail | {"verdict": given.kind})
        kind = given.get_kind_display()
        effects.changes.append(f"It goes on the record of {quoted(player.name)} as “{kind}”.")
        effects.for_good.append(f"{quoted(player.name)} is told, with your reason.")
    else:
        effects.stays.append("Whoever wrote it is gone or unknown, so it is on nobody's record.")
    why = f"{days} days. {given.reason}" if given.until else given.reason
    staff.audit_sanction(moderator, given.kind, given, why)
