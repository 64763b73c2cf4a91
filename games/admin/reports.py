from typing import Any

from django import forms
from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.urls import reverse

from games.accounts.models import Player
from games.actions.staff import reversals, verdicts
from games.actions.staff.effects import Effects, quoted
from games.admin.links import link_to_row
from games.admin.staff_actions import Decision, WithStaffActions
from games.http.sessions import current_player
from games.moderation.models import Report, Sanction, Verdict
from games.projections.dashboard import reports_for
from games.projections.names import Name, names_in

HISTORY_LINES = 10


class Judgement(Decision):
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
    every_name = forms.BooleanField(
        required=False, label="With a ban, reset every name that they wrote", label_suffix=""
    )

    def __init__(self, data: Any = None, *, subject: Any) -> None:
        super().__init__(data, subject=subject)
        no_message = getattr(subject, "message_id", None) is None
        left_out = (*self.left_out, Verdict.HIDE_MESSAGE) if no_message else self.left_out
        field: Any = self.fields["verdict"]
        field.choices = [(each.value, each.label) for each in Verdict if each not in left_out]


class Resolve(Judgement):
    title = "Resolve"

    which = forms.ChoiceField(
        widget=forms.RadioSelect,
        required=False,
        label="The report does not say which name. Which is meant?",
    )

    def __init__(self, data: Any = None, *, subject: Report) -> None:
        names = names_in(subject)
        if all(name.author is None for name in names):
            self.left_out = tuple(set(Verdict) - {Verdict.DISMISS, Verdict.RESET_NAME})
        super().__init__(data, subject=subject)
        field: Any = self.fields["which"]
        field.choices = [(name.kind, _described(name)) for name in names]
        self.order_fields(["which"])
        if len(names) == 1:
            del self.fields["which"]

    @classmethod
    def is_offered(cls, subject: Report) -> bool:
        return not subject.verdict

    def decide(self, moderator: Player) -> Effects:
        return verdicts.resolve(moderator=moderator, report_id=self.subject.pk, **self.cleaned_data)

    def leads_to(self) -> str:
        return reverse("admin:moderation_report_changelist")


class UndoVerdict(Decision):
    title = "Undo"
    explanation = "For a mistake. The report is then open again."

    @classmethod
    def is_offered(cls, subject: Report) -> bool:
        return bool(subject.verdict)

    def decide(self, moderator: Player) -> Effects:
        return reversals.undo_verdict(
            moderator=moderator, report_id=self.subject.pk, **self.cleaned_data
        )


def _described(name: Name) -> str:
    words = f"{Report.About(name.kind).label}: {quoted(name.text or 'Guest')}"
    if name.kind == Report.About.PLAYER_NAME:
        return words
    author = quoted(name.author.name) if name.author else "someone gone or unknown"
    return f"{words}, written by {author}"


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
        "what",
        "why",
        "as_it_was",
        "history",
        "reporter",
        "game",
        "club",
        "created_at",
    ]
    staff_actions = {"resolve": Resolve, "undo": UndoVerdict}

    def get_queryset(self, request: HttpRequest) -> QuerySet[Report]:
        return reports_for(current_player(request))

    def get_fields(self, request: HttpRequest, obj: Report | None = None) -> Any:
        decided = ["verdict", "sanction", "resolved_at"] if obj and obj.verdict else []
        return [*self.fields, *decided]

    @admin.display(description="About")
    def what(self, report: Report) -> str:
        if not report.is_about_a_name:
            return report.get_about_display()
        return ". Or: ".join(map(_described, names_in(report)))

    def sanction(self, report: Report) -> str:
        given = report.sanctions.filter(undone_at=None).first()
        return link_to_row("moderation_sanction", str(given), given.pk) if given else "-"

    def why(self, report: Report) -> str:
        return report.reason

    def as_it_was(self, report: Report) -> str:
        return render_to_string("admin/evidence.html", report.evidence)

    def history(self, report: Report) -> str:
        return history_of(report.subject) if report.subject else "-"
