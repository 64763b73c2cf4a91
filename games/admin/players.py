from allauth.account.models import EmailAddress
from django.contrib import admin
from django.http import HttpRequest

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.admin.links import link_to_list
from games.admin.readonly import ReadOnly

# allauth's form would let staff give any player an address, sign in by it, and see their cup.
admin.site.unregister(EmailAddress)


@admin.register(Player)
class PlayerAdmin(ReadOnly, admin.ModelAdmin[Player]):
    list_display = ["name", "public_id", "is_staff", "created_at"]
    list_filter = ["is_staff"]
    search_fields = ["name", "=public_id", "=username", "=emailaddress__email"]
    search_help_text = "By name, id or whole email address."
    ordering = ["-pk"]
    fields = ["name", "public_id", "email", "games", "username", "is_staff", "created_at"]

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Otherwise the list could be filtered by password hash, a letter at a time."""
        return lookup == "is_staff__exact"

    @admin.display()
    def email(self, player: Player) -> str | None:
        return address_of(player)

    @admin.display()
    def games(self, player: Player) -> str:
        count = player.seats.count()
        return link_to_list("games_game", str(count), seats__player__public_id=player.public_id)
