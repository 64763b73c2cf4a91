"""Typing a table's code, to take a seat or to put the table on a television."""

from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_safe

from games.http.forms import form_page, refusals_shown_on
from games.identifiers import INVITE_LENGTH, invite_in
from games.plumbing import limits
from games.projections.codes import look_up


class CodeForm(forms.Form):
    code = forms.CharField(
        max_length=500, error_messages={"required": _("A table's code has five letters.")}
    )


@require_safe
def enter_code(request: HttpRequest, leads_to: str) -> HttpResponse:
    form = CodeForm(request.GET if "code" in request.GET else None)
    if form.is_valid():
        typed = form.cleaned_data["code"]
        with refusals_shown_on(form, "code"):
            # People paste the whole link where a code is asked for.
            if len(invite := invite_in(typed)) != INVITE_LENGTH:
                invite = look_up(typed, address=limits.ip_of(request)).invite
            return redirect(leads_to, invite)
    return form_page(request, "pages/code.html", form, for_television=leads_to == "television")
