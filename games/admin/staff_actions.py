"""Every staff action is a small form with a reason, shown on the page of its subject."""

from collections.abc import Callable
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path

from games.accounts.models import Player
from games.actions.staff.effects import Effects, OvertakenError, as_previewed, rehearse
from games.actions.staff.once import once
from games.admin.readonly import ReadOnly
from games.http.forms import ProseField, form_key, form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.moderation.models import REASON_LENGTH


class StaffAction(forms.Form):
    title: str
    explanation = ""
    permission = "moderation.resolve_report"

    reason = ProseField(REASON_LENGTH, widget=forms.Textarea({"rows": 2}))

    def __init__(self, data: Any = None, *, subject: Any) -> None:
        super().__init__(data, auto_id=f"{type(self).__name__.lower()}_%s")
        self.subject = subject
        self.order_fields([name for name in self.fields if name != "reason"])

    @classmethod
    def is_offered(cls, subject: Any) -> bool:
        return True

    def carry_out(self, moderator: Player) -> None:
        raise NotImplementedError

    def leads_to(self) -> str:
        return "../change/"


class Decision(StaffAction):
    """An action whose form first leads to a preview of all that it will do."""

    has_preview = True

    def decide(self, moderator: Player) -> Effects:
        raise NotImplementedError

    def carry_out(self, moderator: Player) -> None:
        if seen := self.data.get("seen"):
            as_previewed(lambda: self.decide(moderator), seen)
        else:
            self.decide(moderator)

    def preview(self, moderator: Player) -> dict[str, Any]:
        sent = [(name, self.data[name]) for name in self.fields if name in self.data]
        return {"effects": rehearse(lambda: self.decide(moderator)), "sent": sent}


class WithStaffActions(ReadOnly, admin.ModelAdmin[Any]):
    staff_actions: dict[str, type[StaffAction]] = {}
    change_form_template = "admin/with_staff_actions.html"

    def get_urls(self) -> list[URLPattern]:
        view: Callable[..., HttpResponse] = self.admin_site.admin_view(self.staff_action_view)
        own = [path(f"<object_id>/{name}/", view, {"name": name}) for name in self.staff_actions]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        subject = context["original"]
        context["staff_actions"] = {
            name: action(subject=subject)
            for name, action in self.staff_actions.items()
            if action.is_offered(subject) and request.user.has_perm(action.permission)
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def staff_action_view(
        self, request: SignedInRequest, object_id: str, name: str
    ) -> HttpResponse:
        if not request.user.has_perm(self.staff_actions[name].permission):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            raise Http404
        form = self.staff_actions[name](posted(request), subject=subject)
        context = {**self.admin_site.each_context(request), "title": subject, "name": name}
        if form.is_valid():
            with refusals_shown_on(form):
                if "preview" not in request.POST and _carried_out(request, form):
                    self.message_user(request, f"{form.title}: done.", messages.SUCCESS)
                    return redirect(form.leads_to())
                if isinstance(form, Decision):
                    context |= form.preview(request.user) | {"overtaken": "seen" in request.POST}
        return form_page(request, "admin/staff_action_page.html", form, **context)


def _carried_out(request: SignedInRequest, form: StaffAction) -> bool:
    try:
        once(form.carry_out, moderator=request.user, what=request.path, key=form_key(request))
    except OvertakenError:
        return False
    return True
