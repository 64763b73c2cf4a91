from django.contrib.auth.decorators import login_required
from django.http import HttpResponse
from django.shortcuts import render

from games.delivery.messages import in_the_app, page_for
from games.http.requests import SignedInRequest
from games.notifications import outbox
from games.projections.notices import notices_of

PER_PAGE = 50


@login_required
def notices(request: SignedInRequest) -> HttpResponse:
    player = request.user
    found = notices_of(
        player, before=request.GET.get("before", ""), limit=PER_PAGE + 1, one_a_table=True
    )
    shown = found[:PER_PAGE]
    if shown:
        outbox.mark_read(player, through=shown[0].id)
    context = {
        "notices": [(notice, in_the_app(notice), page_for(notice)) for notice in shown],
        "before": shown[-1].id if len(found) > PER_PAGE else None,
    }
    return render(request, "pages/notices.html", context)
