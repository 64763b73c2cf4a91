"""Posting a message to a service, and what its answer means."""

from collections.abc import Collection, Mapping

from games.delivery.channels.transport import DeadChannelError, NotSentError
from games.plumbing import guarded_post


def post(url: str, body: bytes, headers: Mapping[str, str], *, gone: Collection[int]) -> None:
    try:
        status, retry_after = guarded_post.post(url, body, headers)
    except guarded_post.ForbiddenTargetError as error:
        raise DeadChannelError("Not a public address") from error
    if status in gone:
        raise DeadChannelError(f"HTTP {status}")
    if not 200 <= status < 300:
        # Only a 5xx counts against the destination. A 4xx means that our message was at fault.
        raise NotSentError(f"HTTP {status}", is_theirs=status >= 500, wait=retry_after)
