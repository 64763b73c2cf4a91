"""What staff may not do, and the record of what they did."""

from games.accounts.models import Player
from games.models import Member, Seat
from games.moderation.models import AuditEntry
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


def require_may_sanction(staff: Player, player: Player) -> None:
    require_may_play(staff)
    if player == staff:
        raise RefusedError(Code.FORBIDDEN, "This is about you, so somebody else must decide it.")
    if staff.is_superuser:
        return
    if player.is_staff:
        raise RefusedError(Code.FORBIDDEN, "Only the server's owner can sanction staff.")
    # A ban or a suspension decides their games too.
    if staff.seats.filter(game__status=Status.PLAYING, game__seats__player=player).exists():
        raise RefusedError(Code.FORBIDDEN, "You are playing them, so another moderator must do it.")


def audit(
    staff: Player | None,
    action: str,
    *,
    player: Player | None = None,
    game: str = "",
    reason: str = "",
) -> None:
    AuditEntry.objects.create(
        staff=staff.get_username() if staff else COMMAND_LINE,
        action=action,
        player=player.public_id if player else "",
        game=game,
        reason=reason,
    )
