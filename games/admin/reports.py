from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from games.accounts.models import Player
from games.actions.staff import verdicts
from games.admin.staff_actions import StaffAction, WithStaffActions
from games.http.sessions import current_player
from games.moderation.models import Report, Sanction, Verdict
from games.projections.dashboard import reports_for

HISTORY_LINES = 10


class Judgement(StaffAction):
    explanation = "Unless you dismiss, the player is shown your reason."
    left_out: tuple[Verdict, ...] = ()

    verdict = forms.ChoiceField(widget=forms.RadioSelect)
    days = forms.IntegerField(
        min_value=1,
        max_value=3650,
        initial=7,
        required=False,
        help_text="For a mute or a suspension.",
    )

    def __init__(self, data: Any = None, *, subject: Any) -> None:
        super().__init__(data, subject=subject)
        no_message = getattr(subject, "message_id", None) is None
        left_out = (*self.left_out, Verdict.HIDE_MESSAGE) if no_message else self.left_out
        field: Any = self.fields["verdict"]
        field.choices = [(each.value, each.label) for each in Verdict if each not in left_out]


class Resolve(Judgement):
    title = "Resolve"

    @classmethod
    def is_offered(cls, subject: Report) -> bool:
        return not subject.verdict

    def carry_out(self, moderator: Player) -> None:
        verdicts.resolve(moderator=moderator, report_id=self.subject.pk, **self.cleaned_data)

    def leads_to(self) -> str:
        return reverse("admin:moderation_report_changelist")


class Queue(admin.SimpleListFilter):
    title = parameter_name = "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("resolved", "Resolved")]

    def choices(self, changelist: Any) -> Any:
        default, *others = super().choices(changelist)
        return [{**default, "display": "Open"}, *others]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Report]) -> QuerySet[Report]:
        return queryset.exclude(verdict="") if self.value() else queryset.filter(verdict="")


def history_of(player: Player) -> str:
    reports = Report.objects.filter(subject=player)
    context = {
        "sanctions": Sanction.objects.filter(player=player).order_by("-pk")[:HISTORY_LINES],
        "reports": reports.count(),
        "dismissed": reports.filter(verdict=Verdict.DISMISS).count(),
        "games": player.seats.count(),
        "player": player,
    }
    return render_to_string("admin/history.html", context)


@admin.register(Report)
class ReportAdmin(WithStaffActions):
    list_display = ["__str__", "subject", "about", "created_at"]
    list_select_related = ["subject"]
    list_filter = [Queue]
    lookups = ("state",)
    ordering = ["created_at"]
    fields = [
        "subject",
        "about",
        "why",
        "as_it_was",
        "history",
        "reporter",
        "game",
        "club",
        "created_at",
    ]
    staff_actions = {"resolve": Resolve}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(current_player(request))

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        return [*self.fields, "verdict", "resolved_at"] if obj and obj.verdict else self.fields

    @admin.display()
    def why(self, report: Report) -> str:
        return report.reason

    @admin.display()
    def as_it_was(self, report: Report) -> str:
        return render_to_string("admin/evidence.html", report.evidence)

    @admin.display()
    def history(self, report: Report) -> str:
        return history_of(report.subject)
