"""A moderator's form that is sent twice is carried out once."""

from collections.abc import Callable

from django.db import transaction

from games.accounts.models import Player
from games.actions.core import receipts


@transaction.atomic
def once(act: Callable[[Player], None], *, moderator: Player, what: str, key: str) -> None:
    Player.objects.select_for_update(no_key=True).get(pk=moderator.pk)
    request = receipts.Request(moderator, what, key, None)
    if not request.receipt():
        act(moderator)
        request.mark_done(None)
