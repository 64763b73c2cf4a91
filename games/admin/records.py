"""Sanctions given, and the audit log."""

from django.contrib import admin

from games.accounts.models import Player
from games.actions.staff import verdicts
from games.admin.readonly import ReadOnly
from games.admin.staff_actions import StaffAction, WithStaffActions
from games.moderation.models import AuditEntry, Sanction


class Lift(StaffAction):
    title = "Lift"
    explanation = "Games that a banned player was taken out of stay as they are."

    @classmethod
    def is_offered(cls, subject: Sanction) -> bool:
        return subject.is_in_force

    def carry_out(self, moderator: Player) -> None:
        verdicts.lift(moderator=moderator, sanction_id=self.subject.pk, **self.cleaned_data)


@admin.register(Sanction)
class SanctionAdmin(WithStaffActions):
    list_display = ["__str__", "player", "in_force"]
    list_select_related = ["player"]
    search_fields = ["player__name", "=player__public_id"]
    ordering = ["-pk"]
    fields = ["player", "kind", "reason", "created_at", "until", "lifted_at"]
    staff_actions = {"lift": Lift}

    @admin.display(boolean=True)
    def in_force(self, sanction: Sanction) -> bool:
        return sanction.is_in_force


@admin.register(AuditEntry)
class AuditAdmin(ReadOnly, admin.ModelAdmin[AuditEntry]):
    list_display = ["__str__", "reason", "at"]
    search_fields = ["=staff", "=action", "=player", "=game"]
    search_help_text = "By a moderator's username, an action, or a player's or game's id."
    ordering = ["-pk"]
