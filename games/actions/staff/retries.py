"""Trying failed notices again, once whatever stopped them has been put right."""

from django.db import transaction
from django.utils import timezone

from games.accounts.models import Player
from games.moderation.staff import audit
from games.projections.dashboard import failing_deliveries


@transaction.atomic
def try_notices_again(*, moderator: Player) -> int:
    """Retries failed deliveries, except abandoned letters, whose text has been wiped."""
    owed = failing_deliveries().exclude(notification=None, due_at=None).filter(sending=False)
    count = owed.update(due_at=timezone.now(), outcome="", attempts=1)
    audit(moderator, "retry_notices", reason=f"{count} notices")
    return count
