"""What each service says in the body of a refusal, where its status alone would mislead."""

import json
import re
from datetime import timedelta
from typing import Any

from django.utils import timezone

from games.delivery.channels.transport import DeadChannelError, NotSentError
from games.plumbing.guarded_post import Answer
from games.wording import services

DISCORD_NEEDS_A_THREAD, DISCORD_UNKNOWN_CHANNEL = 220001, 10003
NTFY_DAILY_LIMIT = 42908
MATTERMOST_NO_SUCH_HOOK = "web.incoming_webhook.invalid.app_error"
_TELEGRAM_GONE = {
    "chat not found|thread not found|peer_id_invalid|deactivated|deleted": services.NO_SUCH_CHAT,
    "rights|chat_write_forbidden|chat_restricted|topic_closed": services.NO_RIGHTS,
}


class ChatMovedError(Exception):
    """A Telegram group has become a supergroup, which has a new id."""

    def __init__(self, chat_id: int) -> None:
        self.chat_id = chat_id


class DailyLimitError(NotSentError):
    """An ntfy server counts the whole site's messages together, and starts again at 00:00 UTC."""

    def __init__(self) -> None:
        now = timezone.now()
        midnight = now.replace(hour=0, minute=1, second=0, microsecond=0) + timedelta(days=1)
        super().__init__(services.DAILY_LIMIT, wait=midnight - now)


def of_discord(answer: Answer) -> None:
    code = _fields(answer).get("code")
    if code == DISCORD_NEEDS_A_THREAD:
        raise DeadChannelError(services.NEEDS_A_THREAD)
    if code == DISCORD_UNKNOWN_CHANNEL:
        raise DeadChannelError(f"Discord {DISCORD_UNKNOWN_CHANNEL}")


def of_telegram(answer: Answer) -> None:
    match _fields(answer):
        case {"parameters": {"migrate_to_chat_id": int(chat_id)}}:
            raise ChatMovedError(chat_id)
        case {"parameters": {"retry_after": int(seconds)}} if 0 < seconds < 10**9:
            raise NotSentError(f"HTTP {answer.status}", wait=timedelta(seconds=seconds))
        case {"description": str(words)}:
            for known, cause in _TELEGRAM_GONE.items():
                if re.search(known, words, re.IGNORECASE):
                    raise DeadChannelError(cause)
        case _:
            return


def of_mattermost(answer: Answer) -> None:
    if _fields(answer).get("id") == MATTERMOST_NO_SUCH_HOOK:
        raise DeadChannelError(f"HTTP {answer.status}")


def of_ntfy(answer: Answer) -> None:
    if _fields(answer).get("code") == NTFY_DAILY_LIMIT:
        raise DailyLimitError


def _fields(answer: Answer) -> dict[str, Any]:
    try:
        fields = json.loads(answer.refusal)
    except (ValueError, RecursionError):
        return {}
    return fields if isinstance(fields, dict) else {}
