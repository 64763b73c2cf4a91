"""Link previews for chat apps, in the host's or club's language. Signed-in players need none."""

from dataclasses import dataclass

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.plumbing import links
from games.projections.clubs import ClubView, language_of_table
from games.projections.game import GameView, as_a_spectator
from games.projections.seasons import SeasonView, view_season
from games.values.clubs import SeasonStatus
from games.values.tables import Status
from games.wording import sharing
from games.wording.paces import describe_length


@dataclass(frozen=True, slots=True)
class Preview:
    title: str
    description: str
    picture: str
    link: str
    locale: str


def of_table(request: HttpRequest, game: GameView) -> Preview | None:
    if request.user.is_authenticated:
        return None
    with translation.override(language_of_table(game) or settings.LANGUAGE_CODE):
        # Project the game again, so that generated names are in this language.
        game = as_a_spectator(game)
        names = ", ".join(seat.name for seat in game.seats)
        if game.is_finished:
            result = sharing.result(game.name, [seat.name for seat in game.winners])
            return _preview(request, result, names, "result")
        if game.status != Status.WAITING:
            return _preview(request, game.name, names, "table")
        length = " ".join(describe_length(game.rules, game.clock, game.max_players))
        return _preview(request, sharing.table_invite(game.name), length, "table")


def of_club(request: HttpRequest, club: ClubView) -> Preview | None:
    if request.user.is_authenticated:
        return None
    with translation.override(club.language or settings.LANGUAGE_CODE):
        count = len(club.members)
        size = ngettext("%(count)d member.", "%(count)d members.", count) % {"count": count}
        how = _("Join with your name and one tap. No account, no app.")
        return _preview(request, sharing.club_invite(club.name), f"{size} {how}", "club")


def of_season(request: HttpRequest, club: ClubView, number: int) -> Preview | None:
    if request.user.is_authenticated:
        return None
    with translation.override(club.language or settings.LANGUAGE_CODE):
        season = view_season(club.id, number)
        so_far = _("The standings come when the first table ends.")
        is_news = season.has_points or season.status == SeasonStatus.CANCELLED
        words = standings_in_words(club, season) if is_news else so_far
        return _preview(request, club.name, words, "result" if season.winners else "club")


def of_puzzle(request: HttpRequest, number: int) -> Preview:
    title = _("Dudo puzzle %(number)d") % {"number": number}
    return _preview(request, title, _("A cup, the bids so far, and one best move."), "table")


def standings_in_words(club: ClubView, season: SeasonView) -> str:
    if season.status == SeasonStatus.CANCELLED:
        return sharing.cancelled_season(club.name, season.number)
    lines = [(line.place, line.name, line.points) for line in season.standings]
    is_over = season.status != SeasonStatus.PLAYING
    return sharing.standings(club.name, season.number, lines, is_final=is_over)


def _preview(request: HttpRequest, title: str, description: str, picture: str) -> Preview:
    drawn = f"games/img/previews/{picture}-{translation.get_language()}.png"
    usual = f"games/img/previews/{picture}-{settings.LANGUAGE_CODE}.png"
    return Preview(
        title,
        description,
        links.absolute(static(drawn if finders.find(drawn) else usual), request),
        links.absolute(request.get_full_path(), request),
        # Translators: this language's locale in Open Graph, such as pt_BR.
        _("en_GB"),
    )
