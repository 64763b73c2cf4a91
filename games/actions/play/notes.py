"""A player's private notes on a table."""

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.actions.table import Table
from games.models import Seat
from games.values.notes import merged
from games.values.refusals import invalid
from games.values.talk import NOTES_LENGTH


@transaction.atomic
def keep_notes(*, game_id: str, player: Player, notes: str, base: str | None = None) -> str:
    """Returns the stored notes. Given the `base` that was edited, it keeps lines added since."""
    table = Table.lock(game_id, player)
    seat = table.require_seat()
    before = seat.notes
    seat.notes = notes if base is None else merged(base=base, sent=notes, stored=before)
    if len(seat.notes) > NOTES_LENGTH:
        detail = _("With what you wrote elsewhere, your notes would pass %(limit)d characters.")
        raise invalid("notes", detail % {"limit": NOTES_LENGTH})
    seat.save(update_fields=["notes"])
    # A rematch copied the notes when it was offered, so its copy gets the same edit.
    for copy in Seat.objects.filter(game=table.game.rematch_id or "", player=player):
        copy.notes = merged(base=before, sent=seat.notes, stored=copy.notes)
        if len(copy.notes) <= NOTES_LENGTH:
            copy.save(update_fields=["notes"])
    return seat.notes
