"""Ready sentences for the family's chat. Each is sent with a link."""

from collections.abc import Sequence

from django.utils.text import get_text_list
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

MOST_PLACES = 5


def table_invite(table: str) -> str:
    return _("Come and play Dudo at %(table)s.") % {"table": table}


def club_invite(club: str) -> str:
    return _("Join our Dudo club, %(club)s.") % {"club": club}


def seat_offer(table: str) -> str:
    return _("There is an empty chair at %(table)s. Will you take it?") % {"table": table}


def who_won(table: str, winners: Sequence[str]) -> str:
    if not winners:
        return _("The game is over at %(table)s") % {"table": table}
    if len(winners) == 1:
        return _("%(name)s won at %(table)s") % {"name": winners[0], "table": table}
    names = get_text_list(list(winners), _("and"))
    return _("%(names)s share first place at %(table)s") % {"names": names, "table": table}


def result(table: str, winners: Sequence[str]) -> str:
    return f"{who_won(table, winners)}."


def cancelled_season(club: str, season: int) -> str:
    return _("%(club)s, season %(season)d was cancelled.") % {"club": club, "season": season}


def standings(
    club: str, season: int, lines: Sequence[tuple[int, str, int]], *, is_final: bool
) -> str:
    """Each of `lines` is a place, a name and points."""
    top = ", ".join(f"{place}. {name} ({points})" for place, name, points in lines[:MOST_PLACES])
    words = _("%(club)s, season %(season)d so far: %(top)s.")
    if is_final:
        words = _("%(club)s, season %(season)d is over: %(top)s.")
    return words % {"club": club, "season": season, "top": top}


def words_on_pictures() -> dict[str, tuple[str, str]]:
    """The two lines that `scripts/previews.py` draws on each kind of link's picture."""
    captions = {
        "table": _("A seat at the table"),
        "club": pgettext("picture", "Join the club"),
        "result": _("We have a winner"),
    }
    return {kind: (caption, _("The dice game of doubt")) for kind, caption in captions.items()}
