"""The audit log. Each entry is one block, which reads as well on a phone as on a desk."""

import json
from typing import Any

from django.contrib import admin
from django.db.models import OuterRef, Q, QuerySet, Subquery
from django.http import HttpRequest
from django.template.loader import render_to_string

from games.accounts.models import Player
from games.admin.readonly import ReadOnly
from games.models import Club, Game
from games.moderation.models import AuditEntry

MOST_WORDS = 10
_TEXTS = ("staff", "action", "reason", "player_name", "game_name", "club_name", "sanction__names")


@admin.register(AuditEntry)
class AuditAdmin(ReadOnly, admin.ModelAdmin[AuditEntry]):
    list_display = ["entry"]
    fields = ["entry"]
    list_display_links = None
    list_per_page = 50
    search_fields = _TEXTS
    search_help_text = (
        "By moderator, action or reason, a name that was reset, "
        "or the name or id of a player, a table or a club."
    )
    ordering = ["-pk"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[AuditEntry]:
        """An entry stores only ids, so this looks up the current names."""
        player = Player.objects.filter(public_id=OuterRef("player"))
        entries: QuerySet[AuditEntry] = super().get_queryset(request)
        return entries.select_related("sanction").annotate(
            player_pk=Subquery(player.values("pk")),
            player_name=Subquery(player.values("name")),
            game_name=Subquery(Game.objects.filter(pk=OuterRef("game")).values("name")),
            club_name=Subquery(Club.objects.filter(pk=OuterRef("club")).values("name")),
        )

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[AuditEntry], search_term: str
    ) -> tuple[QuerySet[AuditEntry], bool]:
        for word in search_term.split()[:MOST_WORDS]:
            # SQLite stores JSON with non-ASCII characters escaped, so the word is escaped too.
            found = Q(sanction__names__icontains=json.dumps(word)[1:-1])
            found |= Q(player=word) | Q(game=word) | Q(club=word)
            for text in _TEXTS:
                found |= Q(**{f"{text}__icontains": word})
            queryset = queryset.filter(found)
        return queryset, False

    def entry(self, entry: Any) -> str:
        context = {"entry": entry, "action": entry.action.replace("_", " ")}
        return render_to_string("admin/audit_entry.html", context)
