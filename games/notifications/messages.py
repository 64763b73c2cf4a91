"""What each notice says."""

from django.utils.translation import gettext as _

from games.notifications.models import Kind
from games.projections.notices import Notice


def headline(notice: Notice) -> str:
    sentences: dict[str, str] = {
        Kind.TURN: _("Your turn at %(table)s"),
        Kind.REMINDER: _("Half your time is gone at %(table)s"),
        Kind.FINAL_WARNING: _("Your time is nearly up at %(table)s"),
        Kind.TIMEOUT: _("Your time ran out at %(table)s"),
        Kind.FINISHED: _("The game is over at %(table)s"),
        Kind.JOINED: _("A player sat down at %(table)s"),
        Kind.RULES_CHANGED: _("The host changed the rules at %(table)s"),
        Kind.HOSTING: _("You are now the host at %(table)s"),
        Kind.REMOVED: _("The host freed your seat at %(table)s"),
        Kind.CANCELLED: _("The game was cancelled at %(table)s"),
        Kind.REMATCH: _("A rematch is waiting for you at %(table)s"),
    }
    return sentences[notice.kind] % {"table": notice.game_name}
