"""Reporting and blocking."""

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _

from games.actions.people import protection
from games.http.forms import ProseField, form_page, posted, refusals_shown_on
from games.http.requests import SignedInRequest
from games.moderation.models import REASON_LENGTH, Report
from games.moderation.standing import is_blocked
from games.projections.talk import said_by
from games.web import visitors
from games.web.paging import number_in_query

SHOWN = 10


class ReasonForm(forms.Form):
    reason = ProseField(
        REASON_LENGTH, label=_("Tell the moderators why"), widget=forms.Textarea({"rows": 3})
    )


class ReportForm(ReasonForm):
    about = forms.RegexField(r"^(name|player|[0-9]{1,18})$", label=_("What is wrong?"))
    field_order = ["about"]

    def clean_about(self) -> str:
        """On this form, "name" means the reported player's name."""
        about: str = self.cleaned_data["about"]
        return Report.About.PLAYER_NAME if about == "name" else about


@login_required
def person(request: SignedInRequest, game_id: str, player_id: str) -> HttpResponse:
    me, game = request.user, visitors.game_for(request, game_id)
    other, form = protection.met_at(game, player_id), ReportForm(posted(request))
    if form.is_valid():
        about = form.cleaned_data["about"]
        with refusals_shown_on(form):
            protection.report(
                game=game,
                reporter=me,
                player=player_id,
                about=Report.About.MESSAGE if about.isdecimal() else about,
                message=int(about) if about.isdecimal() else None,
                reason=form.cleaned_data["reason"],
            )
            messages.success(request, _("Thank you. You will hear what the moderators decide."))
            return redirect(visitors.table_address(request, game))
    # A link from a message opens at that message, already chosen.
    chosen = number_in_query(request, "message")
    said = said_by(
        game, player_id, through=chosen or number_in_query(request, "from"), limit=SHOWN + 1
    )
    form.initial["about"] = str(chosen)
    context = visitors.place(request, game) | {
        "other": other,
        "said": said[:SHOWN],
        "earlier": said[SHOWN].id if len(said) > SHOWN else None,
        "blocked": is_blocked(other, by=[me]),
    }
    return form_page(request, "table/person.html", form, **context)


@login_required
def table_name(request: SignedInRequest, game_id: str) -> HttpResponse:
    game, form = visitors.game_for(request, game_id), ReasonForm(posted(request))
    if form.is_valid():
        with refusals_shown_on(form):
            protection.report(
                game=game, reporter=request.user, about=Report.About.TABLE_NAME, **form.cleaned_data
            )
            messages.success(request, _("Thank you. You will hear what the moderators decide."))
            return redirect(visitors.table_address(request, game))
    return form_page(request, "table/report_name.html", form, **visitors.place(request, game))


@login_required
def blocks(request: SignedInRequest) -> HttpResponse:
    me = request.user
    if request.method == "POST":
        if "block" in request.POST:
            protection.block(player=me, other=protection.player_by_id(request.POST["block"]))
        else:
            other = protection.player_by_id(request.POST.get("unblock", ""))
            protection.unblock(player=me, other=other)
        return redirect("blocks")
    return render(request, "pages/blocks.html", {"blocked": protection.blocked_by(me)})
