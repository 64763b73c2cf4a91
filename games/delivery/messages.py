"""What each notice says, and where it leads."""

from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any

from django.urls import reverse
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.notifications.models import ABOUT_A_TURN, Kind
from games.projections.notices import Notice
from games.values.tables import Origin
from games.wording import sharing
from games.wording.bids import bid_in_words
from games.wording.services import advice_for
from games.wording.story import Narrator
from games.wording.times import moment, move_within

_ABOUT_A_HANDOVER = (
    Kind.CLAIM,
    Kind.CLAIMED,
    Kind.CLAIM_DECLINED,
    Kind.PASSED_ON,
    Kind.CLAIM_OBJECTED,
)
_ABOUT_A_FEED = (Kind.FEED_OFF, Kind.FEED_FAILING)
_BY_IMPORTANCE = (
    (Kind.SANCTION, Kind.EJECTED, Kind.CLAIMED, Kind.PASSED_ON, Kind.AWAY, Kind.CLOSING),
    (Kind.FINAL_WARNING,),
    ABOUT_A_TURN,
    (Kind.SEASON_OVER, Kind.FINISHED, Kind.OUT),
    (Kind.TIMEOUT, Kind.ROUND, Kind.MAIL_OFF, Kind.PUSH_OFF, Kind.HOOK_OFF, Kind.REMATCH),
    (Kind.CHALLENGE, Kind.BEGUN),
    _ABOUT_A_FEED,
)


def headline(notice: Notice) -> str:
    """The whole notice, in a line."""
    return f"{_title(notice)}. {story}" if (story := _story(notice)) else _title(notice)


def in_the_app(notice: Notice) -> str:
    """Like `headline`, but a test must not claim success: seeing it in the app proves nothing."""
    if notice.kind == Kind.TEST:
        return _("You asked for a test. The notice settings say how it went.")
    return headline(notice)


def importance(notice: Notice) -> int:
    """Ranks a notice. The most important get 0."""
    if notice.kind == Kind.TIMEOUT and notice.detail:
        return 0
    if _warns_of_a_forfeit(notice):
        return 1
    ranks = (rank for rank, kinds in enumerate(_BY_IMPORTANCE) if notice.kind in kinds)
    return next(ranks, len(_BY_IMPORTANCE))


def _warns_of_a_forfeit(notice: Notice) -> bool:
    return notice.forfeits and notice.kind in (Kind.REMINDER, Kind.FINAL_WARNING)


def _title(notice: Notice) -> str:
    facts = {"table": notice.game_name or notice.club_name}
    if notice.cups is not None and notice.kind != Kind.TIMEOUT:
        return _for_cups(notice, notice.cups) % (facts | {"count": notice.cups})
    if words := _by_the_clock(notice):
        return words % facts
    if notice.kind == Kind.TURN and notice.bid:
        words = _("Your turn at %(table)s: the bid is %(bid)s")
        if notice.has_bell:
            words = _("Your plan asks you at %(table)s: the bid is %(bid)s")
        return words % (facts | {"bid": bid_in_words(notice.bid)})
    if notice.you_won:
        return _("You won at %(table)s") % facts
    if notice.winners:
        return sharing.who_won(notice.game_name, notice.winners)
    if notice.kind == Kind.SEASON_OVER and notice.detail and notice.detail["champion"]:
        return _("You are champion of season %(season)d at %(table)s") % {**facts, **notice.detail}
    if notice.kind == Kind.SANCTION and notice.detail:
        return _sanction(notice.detail)
    is_a_challenge = notice.origin == Origin.CHALLENGE
    facts["name"] = notice.rival or _("Somebody")
    sentences: dict[str, str] = {
        Kind.CHALLENGE: _("%(name)s challenged you to a game"),
        Kind.BEGUN: _("Your game against %(name)s has begun"),
        Kind.UNANSWERED: _("Your challenge at %(table)s had no answer in two weeks, so it lapsed")
        if is_a_challenge
        else _("Your wait for somebody to play has ended, with no game"),
        Kind.DECLINED: _("Your challenge at %(table)s was turned down")
        if is_a_challenge
        else _("Somebody turned down the rematch at %(table)s"),
        Kind.EJECTED: _("A moderator removed you from %(table)s: %(reason)s"),
        Kind.SANCTION_LIFTED: _("A moderator has lifted a sanction on you"),
        Kind.SANCTION_UNDONE: _("A moderator has undone a sanction on you. It was a mistake."),
        Kind.NAME_RESET: _("A moderator reset the name of your club")
        if notice.club
        else _("A moderator reset the name of your table"),
        Kind.NAME_RESTORED: _("A moderator gave %(table)s its name back"),
        Kind.REPORT_REOPENED: _("A moderator has undone the decision on your report. It is open."),
        Kind.REPORT_UPHELD: _("A moderator has acted on your report. Thank you."),
        Kind.REPORT_DISMISSED: _("A moderator has read your report, and took no action."),
        Kind.REPORT_CLOSED: _("The player whom you reported has deleted their account."),
        Kind.TURN: _("Your turn at %(table)s"),
        Kind.ROUND: _("Your cup for round %(round)d is ready at %(table)s"),
        Kind.OUT: _("You are out at %(table)s"),
        Kind.RESUMED: _("Play has resumed, and it is your turn at %(table)s"),
        Kind.REMINDER: _("Half your time is gone at %(table)s"),
        Kind.FINAL_WARNING: _("Your time is nearly up at %(table)s"),
        Kind.GENTLE_REMINDER: _("Whenever you are ready, it is still your turn at %(table)s"),
        Kind.NUDGE: _("The others are waiting for you at %(table)s"),
        Kind.TIMEOUT: _("Your time ran out at %(table)s"),
        Kind.AWAY: _("A stand-in has your seat until you come back at %(table)s"),
        Kind.PAUSED: _("Play is paused at %(table)s"),
        Kind.CLOSING: _("Unless somebody comes back, the game closes in a week at %(table)s"),
        Kind.FINISHED: _("The game is over at %(table)s"),
        Kind.OPENED: _("A table is open in your club: %(table)s"),
        Kind.JOINED: _("A player sat down at %(table)s"),
        Kind.RULES_CHANGED: _("The host changed the rules at %(table)s"),
        Kind.HOSTING: _("You are now the host at %(table)s"),
        Kind.REMOVED: _("The host freed your seat at %(table)s"),
        Kind.CANCELLED: _("The game was cancelled at %(table)s"),
        Kind.REMATCH: _("A rematch is waiting for you at %(table)s"),
        Kind.TEST: _("This is a test. Your notices work."),
        Kind.MAIL_OFF: _("Your mail server refused our mail, so we have switched it off"),
        Kind.PUSH_OFF: _("One of your devices stopped taking notices, so we have switched it off"),
        Kind.HOOK_OFF: _(
            "One of your chat addresses stopped taking notices, so we have removed it"
        ),
        Kind.TALK: _("There is new table talk at %(table)s"),
        Kind.DEALT: _("Your club has dealt you in at %(table)s"),
        Kind.SEASON_OVER: _("Season %(season)d is over at %(table)s. Your place: %(place)d"),
        Kind.SITTING_OUT: _(
            "You missed a whole leg, so you sit out until you are back at %(table)s"
        ),
        Kind.ORGANISING: _("You are now an organiser of %(table)s"),
        Kind.LEFT_OUT: _("An organiser removed you from %(table)s"),
        Kind.CLAIM: _("Someone with a new phone asks for their place back at %(table)s"),
        Kind.CLAIMED: _("Your place at %(table)s may pass to someone else. You can say no"),
        Kind.CLAIM_DECLINED: _("The place that you asked for at %(table)s stays with its holder"),
        Kind.PASSED_ON: _("Your place at %(table)s has passed to someone else"),
        Kind.PASSED_TO_YOU: _("The place at %(table)s is now yours"),
        Kind.CLAIM_OBJECTED: _(
            "The old phone said no to a claim at %(table)s. See what to do next"
        ),
        Kind.SEASON_WAITS: _("Season %(season)d waits until two are ready to play at %(table)s"),
        Kind.FEED_OFF: _(
            "The %(service)s feed of %(table)s was switched off, "
            "since its address takes no posts (%(cause)s)"
        ),
        Kind.FEED_FAILING: _(
            "The %(service)s feed of %(table)s has failed again and again (%(cause)s). "
            "We are still trying"
        ),
    }
    return sentences[notice.kind] % {**facts, **(notice.detail or {})}


def _for_cups(notice: Notice, count: int) -> str:
    """The title of a call to play at a table that is dealt all at once."""
    if not count:
        return _("Cups were waiting for you at %(table)s")
    waiting = ngettext(
        "%(count)d cup waits for you at %(table)s",
        "%(count)d cups wait for you at %(table)s",
        count,
    )
    first = {
        Kind.RESUMED: _("Play resumes."),
        Kind.REMINDER: _("A reminder:"),
        Kind.GENTLE_REMINDER: _("A reminder:"),
        Kind.NUDGE: _("The others are waiting."),
    }
    return f"{first.get(Kind(notice.kind), '')} {waiting}".strip()


def _by_the_clock(notice: Notice) -> str:
    """The title of a notice that means something else at a table with a forfeit or a bell."""
    titles: dict[str, str] = {}
    if notice.forfeits:
        titles = {
            Kind.REMINDER: _("Half your time is gone at %(table)s, and the game is at stake"),
            Kind.FINAL_WARNING: _("Your time is nearly up at %(table)s. Move, or you forfeit"),
            Kind.TIMEOUT: _("Your time ran out, and you lost by forfeit at %(table)s"),
        }
    elif notice.has_bell:
        titles = {
            Kind.REMINDER: _("Move or leave a plan before the bell at %(table)s"),
            Kind.RESUMED: _("Play has resumed at %(table)s, and the bell is set again"),
        }
    return titles.get(notice.kind, "")


def _story(notice: Notice) -> str:
    """What follows the title: how a round ended, the reader's place, or why there is a pause."""
    parts = []
    if ending := notice.ending:
        narrator, reveal = Narrator(ending.names, ending.wilds), ending.reveal
        parts += [f"{narrator.heading(reveal)}.", narrator.verdict(reveal)]
        if ending.by_my_stand_in and not reveal.stand_in_lost:
            parts.append(_("The stand-in made that move for you."))
    if notice.cups and notice.kind == Kind.TIMEOUT:
        words = ngettext("%d cup still waits for you.", "%d cups still wait for you.", notice.cups)
        parts.append(words % notice.cups)
    if notice.kind in (*_ABOUT_A_FEED, Kind.HOOK_OFF) and notice.detail:
        parts.append(advice_for(notice.detail["cause"]))
    if notice.place:
        place, players = notice.place
        parts.append(
            _("Your place: %(place)s of %(players)s.") % {"place": place, "players": players}
        )
    if notice.paused and notice.paused.until:
        words = _("It is for a holiday, until %(when)s. On your own turn you can still move.")
        parts.append(words % {"when": moment(notice.paused.until)})
    elif notice.paused:
        parts += [
            _("A moderator has paused this game."),
            _("Nobody can move until they let it go on."),
        ]
    return " ".join(parts)


def _sanction(detail: Mapping[str, Any]) -> str:
    sentences = {
        "warn": _("A moderator warns you: %(reason)s"),
        "hide_message": _("A moderator hid one of your messages: %(reason)s"),
        "reset_name": _("A moderator reset your name: %(reason)s"),
        "table_name": _("A moderator reset “%(name)s”, your name for a table: %(reason)s"),
        "club_name": _("A moderator reset “%(name)s”, your name for a club: %(reason)s"),
        "former_name": _("A moderator ruled out “%(name)s”, a name that you used: %(reason)s"),
        "mute": _("A moderator muted you until %(when)s: %(reason)s"),
        "suspend": _("A moderator suspended you until %(when)s: %(reason)s"),
        "ban": _("A moderator banned you: %(reason)s"),
    }
    sentence = sentences.get(detail.get("of", ""), sentences[detail["verdict"]])
    until = detail["until"] and moment(datetime.fromisoformat(detail["until"]))
    return sentence % {"reason": detail["reason"], "when": until, "name": detail.get("name")}


def summary(notices: Sequence[Notice]) -> str:
    """Returns one title for a message, taken from the most important of its notices."""
    first = min(notices, key=importance)
    turns = sum(notice.calls_to_a_turn for notice in notices)
    is_a_warning = first.kind == Kind.FINAL_WARNING or _warns_of_a_forfeit(first)
    if turns > 1 and first.calls_to_a_turn and not is_a_warning:
        return ngettext("Your turn at %d table", "Your turn at %d tables", turns) % turns
    return _title(first)


def move_by(notice: Notice) -> str:
    if notice.deadline is None:
        return ""
    if notice.is_live:
        return move_within(notice.deadline, forfeits=notice.forfeits)
    if notice.has_bell and notice.kind == Kind.TURN:
        words = _("Answer before the bell rings %(when)s, or the stand-in will.")
    elif notice.has_bell:
        words = _("The bell rings %(when)s.")
    elif notice.forfeits:
        words = _("Move by %(when)s, or you forfeit the game.")
    elif notice.cups and notice.cups > 1:
        words = _("The first is due %(when)s.")
    elif notice.turn_seconds is None and not notice.cups:
        words = _("Move by %(when)s, or a stand-in takes your seat until you come back.")
    else:
        words = _("Move by %(when)s.")
    return words % {"when": moment(notice.deadline)}


def below_the_summary(notice: Notice) -> str:
    """Returns the text under the title, for a message that holds only this notice."""
    return f"{_story(notice)} {move_by(notice)}".strip()


def page_for(notice: Notice) -> str:
    if notice.kind in _ABOUT_A_HANDOVER:
        return reverse("handovers")
    if notice.kind in _ABOUT_A_FEED:
        page = "club_feeds" if notice.club else "table_feeds"
        return reverse(page, args=[notice.club or notice.game])
    if notice.club and notice.kind not in (Kind.LEFT_OUT, Kind.EJECTED):
        return reverse("club", args=[notice.club])
    if notice.game is None:
        about_channels = notice.kind in (Kind.TEST, Kind.MAIL_OFF, Kind.PUSH_OFF, Kind.HOOK_OFF)
        return reverse("notice_settings" if about_channels else "notices")
    # Whoever turns a challenge down has no seat from which to see its table.
    is_over = notice.kind == Kind.CHALLENGE and notice.out_of_date
    if notice.kind in (Kind.REMOVED, Kind.EJECTED) or is_over:
        return reverse("notices")
    return reverse("table", args=[notice.game])
