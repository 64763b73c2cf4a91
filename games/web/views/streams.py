from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from games.http import streams
from games.web import visitors


@require_safe
def my_stream(request: HttpRequest) -> HttpResponse:
    """One stream serves a seated player's every page, since each shows the other tables too."""
    return streams.player_stream(request, visitors.signed_in_player(request))


@require_safe
def table_stream(request: HttpRequest, game_id: str) -> HttpResponse:
    game = visitors.game_for(request, game_id)
    return streams.game_stream(request, game.id, seated=game.you is not None)
