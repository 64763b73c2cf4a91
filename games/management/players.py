"""Finding the player whom a command names."""

from django.core.management import CommandError
from django.db.models import Q

from games.accounts.addresses import as_meant
from games.accounts.models import Player
from games.values.lookalikes import skeleton

MOST_LISTED = 10


def player_named(typed: str) -> Player:
    """Finds a player by id, verified address or name, ignoring case and a name's accents."""
    players = Player.objects.filter(is_active=True).order_by("-last_seen")
    exact = Q(public_id=typed.strip().lower()) | Q(emailaddress__email=as_meant(typed))
    found = list(players.filter(exact).distinct()) or [
        each for each in players.iterator() if skeleton(each.name) == skeleton(typed)
    ]
    if not found:
        raise CommandError(f"No player has the id, address or name {typed!r}.")
    if len(found) > 1:
        lines = [f"{p.public_id}  {p.name}, last seen {p.last_seen}" for p in found[:MOST_LISTED]]
        raise CommandError("\n  ".join(["Several players have that name. Give an id:", *lines]))
    return found[0]
