"""What every way of signing in to an existing player ends with."""

from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import ngettext

from games.accounts.models import Player
from games.accounts.voices import voice_of
from games.actions.people import browsers, merging
from games.http import sessions
from games.wording import voice


def sign_in_again(request: HttpRequest, player: Player) -> None:
    before = getattr(request, "player_before", None) or sessions.current_player(request)
    merged = None
    if before and before != player:
        if merging.can_be_merged(before):
            merged = merging.merge(guest=before, into=player)
        browsers.sign_out(before, before.browsers.filter(session_key=request.session.session_key))
    sessions.sign_in(request, player)
    voice.adopt(voice_of(player))
    if merged and merged.games:
        moved = ngettext(
            "%(count)d game from this browser is now in your account.",
            "%(count)d games from this browser are now in your account.",
            merged.games,
        )
        messages.success(request, moved % {"count": merged.games})
    if merged and merged.given_up:
        both = ngettext(
            "You sat twice at %(count)d table. The guest has left it, and you keep your seat.",
            "You sat twice at %(count)d tables. The guest has left them, and you keep yours.",
            merged.given_up,
        )
        messages.warning(request, both % {"count": merged.given_up})
