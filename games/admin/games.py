from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.models import Player
from games.actions.staff import interventions
from games.admin.links import link_to_list
from games.admin.names import ResetName
from games.admin.readonly import ReadOnly
from games.admin.staff_actions import StaffAction, WithStaffActions
from games.models import Event, Game, OpenRound, Seat
from games.projections.dashboard import overdue
from games.values.tables import Status

_DETAILS = (
    *("visibility", "max_players", "preset", "options"),
    *("turn_seconds", "round_seconds", "game_seconds", "on_timeout"),
    *("version", "state", "created_at", "started_at", "updated_at", "ended_at"),
)


class GameAction(StaffAction):
    permission = "games.moderate_game"
    act: Any

    @classmethod
    def is_offered(cls, subject: Game) -> bool:
        return subject.ended_at is None

    def carry_out(self, moderator: Player) -> None:
        type(self).act(game_id=self.subject.pk, moderator=moderator, **self.cleaned_data)


class Pause(GameAction):
    title, act = "Pause", interventions.pause
    explanation = "Nobody can move, and the clock stops, until a moderator resumes it."

    @classmethod
    def is_offered(cls, subject: Game) -> bool:
        return subject.status == Status.PLAYING and not subject.held


class Resume(GameAction):
    title, act = "Resume", interventions.resume

    @classmethod
    def is_offered(cls, subject: Game) -> bool:
        return subject.status == Status.PLAYING and subject.held


class Extend(GameAction):
    title, act = "Extend the deadline", interventions.extend
    explanation = "Every clock that is running gets this much more: each turn's, and the bell."
    hours = forms.IntegerField(min_value=1, max_value=14 * 24, initial=24)

    @classmethod
    def is_offered(cls, subject: Game) -> bool:
        return bool(subject.bell_at) or subject.open_rounds.exclude(deadline=None).exists()


class RemovePlayer(GameAction):
    title, act = "Remove a player", interventions.remove_player
    explanation = "They are shown your reason, and the game goes on without them."
    player = forms.ModelChoiceField(Player.objects.none())

    def __init__(self, data: Any = None, *, subject: Game) -> None:
        super().__init__(data, subject=subject)
        field: Any = self.fields["player"]
        field.queryset = Player.objects.filter(seats__game=subject).order_by("seats__number")
        field.label_from_instance = lambda player: f"{player.name} ({player.public_id})"


class Cancel(GameAction):
    title, act = "Cancel the game", interventions.cancel
    explanation = "It ends with no winner, and its players are told. This cannot be undone."


class Overdue(admin.SimpleListFilter):
    title = parameter_name = "clock"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("overdue", "Overdue")]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Game]) -> QuerySet[Game]:
        return overdue(queryset) if self.value() else queryset


class SeatInline(ReadOnly, admin.TabularInline[Seat, Game]):
    model = Seat
    fields = ["number", "player", "bot_name", "away", "yet_to_accept"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Seat]:
        return super().get_queryset(request).select_related("player")


class OpenRoundInline(ReadOnly, admin.TabularInline[OpenRound, Game]):
    model = OpenRound
    fields = ["number", "turn", "deadline", "state"]

    def has_view_permission(self, request: HttpRequest, obj: Game | None = None) -> bool:
        return request.user.has_perm("games.view_game")


@admin.register(Game)
class GameAdmin(WithStaffActions):
    list_display = ["__str__", "status", "players"]
    list_filter = ["status", "visibility", Overdue]
    search_fields = ["=id", "=invite", "name", "seats__player__name", "=seats__player__public_id"]
    search_help_text = "By a table's name, id or invite, or a player's name or id."
    ordering = ["-created_at"]
    lookups = (
        "status__exact",
        "visibility__exact",
        "seats__player__public_id",
        "club__id__exact",
        "clock",
    )
    inlines = [SeatInline, OpenRoundInline]
    staff_actions = {
        "pause": Pause,
        "resume": Resume,
        "extend": Extend,
        "remove": RemovePlayer,
        "cancel": Cancel,
        "rename": ResetName,
    }
    fieldsets = [
        (None, {"fields": ["id", "status", "paused", "bell_at", "story"]}),
        ("Settings, score and times", {"classes": ["collapse"], "fields": _DETAILS}),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return super().get_queryset(request).prefetch_related("seats__player")

    def players(self, game: Game) -> str:
        return ", ".join(seat.name for seat in game.seats.all())

    def story(self, game: Game) -> str:
        return link_to_list("games_event", f"{game.last_seq} events", game__id__exact=game.pk)


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ["__str__", "game", "at"]
    list_select_related = ["game"]
    search_fields = ["=game__id", "game__name", "=type"]
    search_help_text = "By a table's name or id, or a type of event such as reveal."
    ordering = ["-pk"]
    fields = ["game", "seq", "version", "round", "type", "details", "at"]
    lookups = ("game__id__exact",)
