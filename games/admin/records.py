"""Sanctions given, and taking them back."""

from django.contrib import admin

from games.accounts.models import Player
from games.actions.staff import reversals
from games.actions.staff.effects import Effects, quoted
from games.admin.staff_actions import Decision, WithStaffActions
from games.moderation.models import Sanction


class Lift(Decision):
    title = "Lift"
    explanation = "It was deserved, and ends now."

    @classmethod
    def is_offered(cls, subject: Sanction) -> bool:
        return subject.is_in_force

    def decide(self, moderator: Player) -> Effects:
        return reversals.lift(moderator=moderator, sanction_id=self.subject.pk, **self.cleaned_data)


class Undo(Decision):
    title = "Undo"
    explanation = "It was a mistake. What can be put back is."

    @classmethod
    def is_offered(cls, subject: Sanction) -> bool:
        return subject.undone_at is None

    def decide(self, moderator: Player) -> Effects:
        return reversals.undo(moderator=moderator, sanction_id=self.subject.pk, **self.cleaned_data)


@admin.register(Sanction)
class SanctionAdmin(WithStaffActions):
    list_display = ["__str__", "player", "in_force"]
    list_select_related = ["player"]
    search_fields = ["player__name", "=player__public_id"]
    ordering = ["-pk"]
    fields = [
        *("player", "kind", "reason", "names_reset", "game", "club"),
        *("created_at", "until", "lifted_at", "undone_at"),
    ]
    staff_actions = {"lift": Lift, "undo": Undo}

    @admin.display(boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force

    def names_reset(self, sanction: Sanction) -> str:
        return ", ".join(map(quoted, sanction.names)) or "-"
