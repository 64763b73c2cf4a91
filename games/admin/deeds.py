"""The one shape of every staff action: a small form with a reason, on the page that it is about."""

from collections.abc import Callable
from typing import Any, cast

from django import forms
from django.contrib import admin, messages
from django.core.exceptions import PermissionDenied
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, path

from games.accounts.forms import ProseField, posted
from games.accounts.models import Player
from games.admin.readonly import ReadOnly
from games.moderation.models import REASON_LENGTH
from games.refusals import RefusedError


class Deed(forms.Form):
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


class WithDeeds(ReadOnly, admin.ModelAdmin[Any]):
    deeds: dict[str, type[Deed]] = {}
    change_form_template = "admin/with_deeds.html"

    def get_urls(self) -> list[URLPattern]:
        view: Callable[..., HttpResponse] = self.admin_site.admin_view(self.deed_view)
        own = [path(f"<object_id>/{name}/", view, {"name": name}) for name in self.deeds]
        return [*own, *super().get_urls()]

    def render_change_form(
        self, request: HttpRequest, context: dict[str, Any], *args: Any, **kwargs: Any
    ) -> HttpResponse:
        subject = context["original"]
        context["deeds"] = {
            name: deed(subject=subject)
            for name, deed in self.deeds.items()
            if deed.is_offered(subject) and request.user.has_perm(deed.permission)
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def deed_view(self, request: HttpRequest, object_id: str, name: str) -> HttpResponse:
        if not request.user.has_perm(self.deeds[name].permission):
            raise PermissionDenied
        if (subject := self.get_object(request, object_id)) is None:
            raise Http404
        deed = self.deeds[name](posted(request), subject=subject)
        if deed.is_valid():
            try:
                deed.carry_out(cast(Player, request.user))
            except RefusedError as refusal:
                deed.add_error(None, refusal.detail)
            else:
                self.message_user(request, f"{deed.title}: done.", messages.SUCCESS)
                return redirect(deed.leads_to())
        context = {
            **self.admin_site.each_context(request),
            "title": subject,
            "name": name,
            "deed": deed,
        }
        return TemplateResponse(
            request, "admin/deed_page.html", context, status=400 if deed.errors else 200
        )
