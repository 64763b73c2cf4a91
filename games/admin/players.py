from allauth.account.models import EmailAddress
from django.contrib import admin
from django.contrib.auth.models import Group
from django_otp.plugins.otp_totp.models import TOTPDevice

from games.accounts.addresses import address_of
from games.accounts.models import Player
from games.actions.staff import verdicts
from games.actions.staff.effects import Effects
from games.admin.links import link_to_list
from games.admin.reports import Judgement, history_of
from games.admin.staff_actions import WithStaffActions
from games.moderation.models import Verdict

# With these forms, staff could sign in as any player and see their cup, or change who has which
# rights with no audit entry.
admin.site.unregister([EmailAddress, Group, TOTPDevice])


class SanctionPlayer(Judgement):
    title = "Sanction"
    explanation = "The player is shown your reason."
    left_out = (Verdict.DISMISS,)

    def decide(self, moderator: Player) -> Effects:
        return verdicts.sanction(moderator=moderator, player=self.subject, **self.cleaned_data)


@admin.register(Player)
class PlayerAdmin(WithStaffActions):
    list_display = ["name", "public_id", "is_staff", "is_program"]
    list_filter = ["is_staff"]
    search_fields = ["name", "=public_id", "=username", "=emailaddress__email"]
    search_help_text = "By name, id or whole email address."
    ordering = ["-pk"]
    lookups = ("is_staff__exact",)
    fields = [
        "name",
        "public_id",
        "email",
        "games",
        "history",
        "username",
        "is_staff",
        "is_program",
    ]
    staff_actions = {"sanction": SanctionPlayer}

    def email(self, player: Player) -> str | None:
        return address_of(player)

    def games(self, player: Player) -> str:
        return link_to_list("games_game", "List them", seats__player__public_id=player.public_id)

    def history(self, player: Player) -> str:
        return history_of(player)
