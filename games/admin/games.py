from typing import Any, cast

from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from games.accounts.models import Player
from games.actions import lifecycle
from games.admin.links import link_to_list
from games.admin.readonly import ReadOnly
from games.choices import Status
from games.models import Game, Seat
from games.refusals import RefusedError


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "player", "bot", "bot_name", "is_host"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("player")


@admin.register(Game)
class GameAdmin(ReadOnly, admin.ModelAdmin[Game]):
    list_display = ["name", "id", "status", "players", "deadline", "updated_at"]
    list_filter = ["status", "visibility"]
    search_fields = ["=id", "=invite", "name", "seats__player__name", "=seats__player__public_id"]
    search_help_text = "By a table's name, id or invite, or a player's name or id."
    ordering = ["-created_at"]
    actions = ["cancel_games"]
    inlines = [SeatInline]
    fieldsets = [
        (None, {"fields": ["id", "name", "status", "visibility", "max_players", "story"]}),
        ("Rules", {"fields": ["preset", "options", "turn_seconds", "on_timeout"]}),
        ("Position", {"fields": ["version", "state", "turn", "deadline", "paused"]}),
        ("Times", {"fields": ["created_at", "started_at", "updated_at", "ended_at"]}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__player")

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup in ("status__exact", "visibility__exact", "seats__player__public_id")

    def get_urls(self) -> list[URLPattern]:
        cancel = self.admin_site.admin_view(self.cancel_view)
        return [path("<game_id>/cancel/", cancel, name="games_game_cancel"), *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        still_open = context["original"].status in (Status.WAITING, Status.PLAYING)
        context["can_cancel"] = still_open and self.has_cancel_permission(request)
        return super().render_change_form(request, context, *args, **kwargs)

    @admin.display()
    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    @admin.display()
    def story(self, game: Game) -> str:
        return link_to_list("games_event", f"{game.last_seq} events", game__id__exact=game.pk)

    def has_cancel_permission(self, request: HttpRequest) -> bool:
        return request.user.has_perm("games.cancel_game")

    def cancel_view(self, request: HttpRequest, game_id: str) -> HttpResponse:
        if not self.has_cancel_permission(request):
            raise PermissionDenied
        game = get_object_or_404(Game, pk=game_id)
        if request.method != "POST":
            return self._ask_first(request, [game])
        self._cancel(request, game)
        return redirect("admin:games_game_change", game_id)

    @admin.action(description="Cancel the selected games", permissions=["cancel"])
    def cancel_games(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            return self._ask_first(request, list(games))
        for game in games:
            self._cancel(request, game)
        return None

    def _ask_first(self, request: HttpRequest, games: list[Game]) -> HttpResponse:
        context = self.admin_site.each_context(request) | {"title": "Cancel?", "games": games}
        return TemplateResponse(request, "admin/games/game/cancel.html", context)

    def _cancel(self, request: HttpRequest, game: Game) -> None:
        try:
            lifecycle.cancel_as_moderator(game_id=game.pk, moderator=cast(Player, request.user))
        except RefusedError as refusal:
            self.message_user(request, f"{game}: {refusal.detail}", messages.WARNING)
        else:
            self.log_change(request, game, "Cancelled.")
            self.message_user(request, f"Cancelled {game}.")
