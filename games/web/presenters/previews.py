"""What a chat shows for a link, in its host's language. A preview robot is never signed in."""

from dataclasses import dataclass

from django.conf import settings
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils import translation
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.plumbing import links
from games.projections.clubs import ClubView
from games.projections.game import GameView
from games.projections.seasons import SeasonView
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
    people = [seat.player for seat in game.seats if seat.player]
    host = next(iter(people), None) if game.host is None else game.seats[game.host].player
    language = Player.objects.filter(public_id=host).values_list("language", flat=True).first()
    with translation.override(language or settings.LANGUAGE_CODE):
        names = ", ".join(seat.name for seat in game.seats)
        if game.winner is not None:
            return _preview(
                request, sharing.result(game.name, game.seats[game.winner].name), names, "result"
            )
        if game.status != Status.WAITING:
            return _preview(request, game.name, names, "table")
        clock = game.clock.turn_seconds, game.clock.round_seconds
        length = " ".join(describe_length(game.rules, *clock, game.max_players))
        return _preview(request, sharing.table_invite(game.name), length, "table")


def of_club(request: HttpRequest, club: ClubView) -> Preview | None:
    if request.user.is_authenticated:
        return None
    with translation.override(club.language or settings.LANGUAGE_CODE):
        count = len(club.members)
        size = ngettext("%(count)d member.", "%(count)d members.", count) % {"count": count}
        how = _("Join with your name and one tap. No account, no app.")
        return _preview(request, sharing.club_invite(club.name), f"{size} {how}", "club")


def of_season(request: HttpRequest, club: ClubView, season: SeasonView) -> Preview | None:
    if request.user.is_authenticated:
        return None
    with translation.override(club.language or settings.LANGUAGE_CODE):
        so_far = _("The standings come when the first table ends.")
        words = standings_in_words(club, season) if season.has_points else so_far
        return _preview(request, club.name, words, "result" if season.winners else "club")


def of_puzzle(request: HttpRequest, number: int) -> Preview:
    title = _("Dudo puzzle %(number)d") % {"number": number}
    return _preview(request, title, _("A cup, the bids so far, and one best move."), "table")


def standings_in_words(club: ClubView, season: SeasonView) -> str:
    lines = [(line.place, line.name, line.points) for line in season.standings]
    is_over = season.status != SeasonStatus.PLAYING
    return sharing.standings(club.name, season.number, lines, is_final=is_over)


def _preview(request: HttpRequest, title: str, description: str, picture: str) -> Preview:
    language = translation.get_language() or settings.LANGUAGE_CODE
    return Preview(
        title,
        description,
        links.absolute(static(f"games/img/previews/{picture}-{language}.png"), request),
        links.absolute(request.get_full_path(), request),
        {"en": "en_GB", "es": "es_LA"}[language],
    )
