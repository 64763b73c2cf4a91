"""A moderator's form that is sent twice is carried out once."""

from collections.abc import Callable

from django.db import transaction

from games.accounts.models import Player
from games.actions.core import receipts


@transaction.atomic
def once(act: Callable[[Player], None], *, moderator: Player, what: str, key: str) -> None:
    if receipts.Request(moderator, what, key, None).is_the_first():
        act(moderator)
