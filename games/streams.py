"""How a view opens a stream of server-sent events without holding a thread.

The view checks who is asking and answers at once, naming its topics in a header. The server
(`dudo_site.server.streams`) takes that header off and keeps the connection. Under any other server
the answer just ends, and the client's reconnecting amounts to polling.
"""

from django.http import HttpResponse

from games import changes
from games.accounts.models import Player

TOPICS_HEADER = "Dudo-Topics"
MEDIA_TYPE = "text/event-stream"


def game_stream(game_id: str, viewer: Player | None, *, seated: bool) -> HttpResponse:
    chat = [changes.chat_topic(game_id)] if seated else []
    return _stream(viewer, changes.game_topic(game_id), *chat)


def player_stream(player: Player) -> HttpResponse:
    return _stream(player, changes.player_topic(player.public_id))


def _stream(viewer: Player | None, *topics: str) -> HttpResponse:
    own = [changes.viewer_topic(viewer.public_id)] if viewer else []
    headers = {TOPICS_HEADER: " ".join([*topics, *own]), "X-Accel-Buffering": "no"}
    return HttpResponse("retry: 3000\n\n", content_type=MEDIA_TYPE, headers=headers)
