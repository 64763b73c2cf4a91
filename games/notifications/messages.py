"""What each notice says, and where it leads."""

from collections.abc import Sequence

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notifications.models import ABOUT_A_TURN, Kind
from games.projections.notices import Notice
from games.wording.times import moment


def headline(notice: Notice) -> str:
    sentences: dict[str, str] = {
        Kind.TURN: _("Your turn at %(table)s"),
        Kind.RESUMED: _("Play has resumed, and it is your turn at %(table)s"),
        Kind.REMINDER: _("Half your time is gone at %(table)s"),
        Kind.FINAL_WARNING: _("Your time is nearly up at %(table)s"),
        Kind.GENTLE_REMINDER: _("Whenever you are ready, it is still your turn at %(table)s"),
        Kind.NUDGE: _("The others are waiting for you at %(table)s"),
        Kind.TIMEOUT: _("Your time ran out at %(table)s"),
        Kind.AWAY: _("A stand-in has your seat until you come back at %(table)s"),
        Kind.PAUSED: _("Play is paused for a holiday at %(table)s"),
        Kind.CLOSING: _("Unless somebody comes back, the game closes in a week at %(table)s"),
        Kind.FINISHED: _("The game is over at %(table)s"),
        Kind.JOINED: _("A player sat down at %(table)s"),
        Kind.RULES_CHANGED: _("The host changed the rules at %(table)s"),
        Kind.HOSTING: _("You are now the host at %(table)s"),
        Kind.REMOVED: _("The host freed your seat at %(table)s"),
        Kind.CANCELLED: _("The game was cancelled at %(table)s"),
        Kind.REMATCH: _("A rematch is waiting for you at %(table)s"),
        Kind.TEST: _("This is a test. Your notices work."),
        Kind.MAIL_OFF: _("Your mail server refused our mail, so we have switched it off"),
        Kind.PUSH_OFF: _("One of your devices stopped taking notices, so we have switched it off"),
    }
    return sentences[notice.kind] % {"table": notice.game_name}


def summary(notices: Sequence[Notice]) -> str:
    turns = sum(notice.kind in ABOUT_A_TURN for notice in notices)
    if len(notices) == 1 or turns == 1:
        return headline(notices[0])
    if turns:
        return ngettext("Your turn at %d table", "Your turn at %d tables", turns) % turns
    return _("News from your tables")


def move_by(notice: Notice) -> str:
    return _("Move by %(when)s.") % {"when": moment(notice.deadline)} if notice.deadline else ""


def page_for(notice: Notice) -> str:
    if notice.game is None:
        return reverse("notice_settings")
    return reverse("home") if notice.kind == Kind.REMOVED else reverse("table", args=[notice.game])
