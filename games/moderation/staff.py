"""What staff may not do, and the record of what they did."""

from games.accounts.models import Player
from games.models import Member, Seat
from games.moderation.models import AuditEntry, Report, Sanction
from games.moderation.standing import require_may_play
from games.values.refusals import Code, RefusedError
from games.values.tables import Status

COMMAND_LINE = "(command line)"


def require_may_act_on_game(staff: Player, game_id: str) -> None:
    require_may_play(staff)
    if not staff.is_superuser and Seat.objects.filter(game=game_id, player=staff).exists():
        raise RefusedError(
            Code.FORBIDDEN, "You sit at this table, so another moderator must do it."
        )


def require_may_act_on_club(staff: Player, club_id: str) -> None:
    require_may_play(staff)
    is_a_member = Member.objects.filter(club=club_id, player=staff, left_at=None).exists()
    if is_a_member and not staff.is_superuser:
        raise RefusedError(Code.FORBIDDEN, "You are in this club, so another moderator must do it.")


def require_may_judge(staff: Player, report: Report) -> None:
    require_may_act_on_game(staff, report.game_id or "")
    require_may_act_on_club(staff, report.club_id or "")
    is_about_staff = report.subject is not None and report.subject.is_staff
    if not staff.is_superuser and (is_about_staff or report.reporter == staff):
        raise RefusedError(Code.FORBIDDEN, "Reports about staff, and your own, are not for you.")


def require_may_sanction(staff: Player, player: Player | None) -> None:
    require_may_play(staff)
    if player == staff:
        raise RefusedError(Code.FORBIDDEN, "This is about you, so somebody else must decide it.")
    if staff.is_superuser or player is None:
        return
    if player.is_staff:
        raise RefusedError(Code.FORBIDDEN, "Only the server's owner can sanction staff.")
    # A ban or a suspension would decide the game that the moderator is playing against them.
    if staff.seats.filter(game__status=Status.PLAYING, game__seats__player=player).exists():
        raise RefusedError(Code.FORBIDDEN, "You are playing them, so another moderator must do it.")


def audit(
    staff: Player | None,
    action: str,
    *,
    player: Player | None = None,
    game: str = "",
    club: str = "",
    sanction: Sanction | None = None,
    reason: str = "",
) -> None:
    AuditEntry.objects.create(
        staff=staff.get_username() if staff else COMMAND_LINE,
        action=action,
        player=player.public_id if player else "",
        game=game,
        club=club,
        sanction=sanction,
        reason=reason,
    )


def audit_report(staff: Player, action: str, of: Report, player: Player | None, why: str) -> None:
    audit(staff, action, player=player, game=of.game_id or "", club=of.club_id or "", reason=why)


def audit_sanction(staff: Player, action: str, given: Sanction, reason: str) -> None:
    """Logs a sanction without the names that it reset, which must go with their author."""
    where = {"game": given.game_id or "", "club": given.club_id or ""}
    audit(staff, action, player=given.player, sanction=given, reason=reason, **where)
