from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from games.accounts.models import Player
from games.actions.staff import clubs
from games.admin.links import link_to_list
from games.admin.names import ResetName
from games.admin.readonly import ReadOnly
from games.admin.staff_actions import StaffAction, WithStaffActions
from games.models import Club, Member, Season


class ClubAction(StaffAction):
    permission = "games.moderate_game"
    act: Any

    def carry_out(self, moderator: Player) -> None:
        type(self).act(club_id=self.subject.pk, moderator=moderator, **self.cleaned_data)


class MemberAction(ClubAction):
    player = forms.ModelChoiceField(Player.objects.none())

    def __init__(self, data: Any = None, *, subject: Club) -> None:
        super().__init__(data, subject=subject)
        field: Any = self.fields["player"]
        field.queryset = Player.objects.filter(pk__in=subject.present.values("player"))
        field.label_from_instance = lambda player: f"{player.name} ({player.public_id})"


class RemoveMember(MemberAction):
    title, act = "Remove a member", clubs.remove_member
    explanation = "They are shown your reason."


class Appoint(MemberAction):
    title, act = "Add an organiser", clubs.appoint


class WithTheRightToSeeGames(ReadOnly):
    """Uses the permission for games, which moderators made before clubs existed already have."""

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.has_perm("games.view_game")


class MemberInline(WithTheRightToSeeGames, admin.TabularInline[Member, Club]):
    model = Member
    fields = ["player", "is_organiser", "sits_out", "left_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Member]:
        return super().get_queryset(request).select_related("player")


class SeasonInline(WithTheRightToSeeGames, admin.TabularInline[Season, Club]):
    model = Season
    fields = ["number", "status", "leg", "legs"]


@admin.register(Club)
class ClubAdmin(WithTheRightToSeeGames, WithStaffActions):
    list_display = ["__str__", "created_at"]
    search_fields = ["=id", "=invite", "name", "=members__player__public_id"]
    search_help_text = "By a club's name, id or invite, or a member's id."
    ordering = ["-created_at"]
    fields = ["id", "named_by", "tables", "created_at"]
    inlines = [SeasonInline, MemberInline]
    staff_actions = {"rename": ResetName, "remove": RemoveMember, "appoint": Appoint}

    def tables(self, club: Club) -> str:
        return link_to_list("games_game", "List them", club__id__exact=club.pk)
