"""Posting a message to a service, and what its answer means."""

from collections.abc import Callable, Collection, Mapping

from games.delivery.channels.transport import DeadChannelError, NotSentError
from games.plumbing import guarded_post
from games.plumbing.guarded_post import Answer


def post(
    url: str,
    body: bytes,
    headers: Mapping[str, str],
    *,
    gone: Collection[int],
    explain: Callable[[Answer], None] | None = None,
) -> None:
    """`explain` raises a more exact error, if the answer is one that its service is known for."""
    try:
        answer = guarded_post.post(url, body, headers)
    except guarded_post.ForbiddenTargetError as error:
        raise DeadChannelError("Not a public address") from error
    if explain:
        explain(answer)
    cause = f"HTTP {answer.status}"
    if answer.status in gone:
        raise DeadChannelError(cause)
    if not 200 <= answer.status < 300:
        # Only a 5xx counts against the destination. A 4xx means that our message was at fault.
        raise NotSentError(cause, is_theirs=answer.status >= 500, wait=answer.retry_after)
