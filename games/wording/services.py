"""What a player can do about a chat service's refusal."""

from django.utils.translation import gettext as _

NEEDS_A_THREAD = "Discord 220001"
NO_SUCH_CHAT = "Telegram: chat not found"
NO_RIGHTS = "Telegram: no rights"
DAILY_LIMIT = "ntfy: the daily limit is spent"
"""These four are stored as a failure's cause."""


def advice_for(cause: str) -> str:
    return {
        NEEDS_A_THREAD: _(
            "That is a forum channel, which needs a post to write in. Add the address again, "
            "ending in ?thread_id= and the last number in that post's link."
        ),
        NO_SUCH_CHAT: _(
            "Telegram knows no such chat. Check its id, and that the bot is in it or has been "
            "sent a message."
        ),
        NO_RIGHTS: _("The bot may not write in that chat. Give it the right to send messages."),
        DAILY_LIMIT: _(
            "The ntfy server takes no more messages from this site today. We try again after "
            "midnight UTC. Push and mail have no such limit."
        ),
        "HTTP 401": _("The address's password or token was refused."),
    }.get(cause, "")
