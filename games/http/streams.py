"""How a view opens a stream of server-sent events without holding a thread.

The view checks who is asking and answers at once, naming its topics in a header. The server
(`dudo_site.server.streams`) takes that header off and keeps the connection. Under any other server
the answer just ends, and the client's reconnecting amounts to polling.
"""

from django.http import HttpRequest, HttpResponse

from games.accounts.models import Player
from games.moderation.standing import require_may_play
from games.plumbing import changes, limits

TOPICS_HEADER = "Dudo-Topics"
MEDIA_TYPE = "text/event-stream"


def game_stream(request: HttpRequest, game_id: str, *, seated: bool) -> HttpResponse:
    chat = [changes.chat_topic(game_id)] if seated else []
    return _stream(request, changes.game_topic(game_id), *chat)


def player_stream(request: HttpRequest, player: Player) -> HttpResponse:
    return _stream(request, changes.player_topic(player.public_id))


def _stream(request: HttpRequest, *topics: str) -> HttpResponse:
    """The first topic is the viewer's own, by which the server counts their streams."""
    if isinstance(request.user, Player):
        require_may_play(request.user)
        viewer = request.user.public_id
    else:
        viewer = limits.ip_of(request)
    limits.NEW_STREAMS.spend(viewer)
    headers = {
        TOPICS_HEADER: " ".join([changes.viewer_topic(viewer), *topics]),
        "X-Accel-Buffering": "no",
    }
    return HttpResponse("retry: 3000\n\n", content_type=MEDIA_TYPE, headers=headers)
