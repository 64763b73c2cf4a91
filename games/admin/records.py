"""Sanctions given, and the audit log."""

from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, QuerySet, Subquery
from django.http import HttpRequest

from games.accounts.models import Player
from games.actions.staff import verdicts
from games.admin.links import link_to_row
from games.admin.readonly import ReadOnly
from games.admin.staff_actions import StaffAction, WithStaffActions
from games.models import Game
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
    list_display = ["__str__", "about", "at_table", "reason", "at"]
    fields = ["at", "staff", "action", "about", "at_table", "reason", "player", "game"]
    search_fields = ["=staff", "=action", "=player", "=game", "player_name", "game_name"]
    search_help_text = "By a moderator's username, an action, or a player's or game's name or id."
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        """An entry keeps only ids, so the names are today's."""
        player = Player.objects.filter(public_id=OuterRef("player"))
        entries: QuerySet[AuditEntry] = super().get_queryset(request)
        return entries.annotate(
            player_pk=Subquery(player.values("pk")),
            player_name=Subquery(player.values("name")),
            game_name=Subquery(Game.objects.filter(pk=OuterRef("game")).values("name")),
        )

    @admin.display(description="Player")
    def about(self, entry: Any) -> str:
        if entry.player_pk is None:
            return str(entry.player)
        return link_to_row("accounts_player", entry.player_name, entry.player_pk)

    @admin.display(description="Game")
    def at_table(self, entry: Any) -> str:
        if entry.game_name is None:
            return str(entry.game)
        return link_to_row("games_game", entry.game_name or entry.game, entry.game)
