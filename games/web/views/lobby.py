from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.http.sessions import current_player
from games.projections import lists
from games.values.tables import Status
from games.web.paging import number_in_query

PER_PAGE = 20


@require_safe
def lobby(request: HttpRequest) -> HttpResponse:
    viewer, offset = current_player(request), number_in_query(request, "offset")
    to_join, to_watch = (
        lists.lobby(viewer, status, offset=offset, limit=PER_PAGE + 1)
        for status in (Status.WAITING, Status.PLAYING)
    )
    context = {
        "to_join": to_join[:PER_PAGE],
        "to_watch": to_watch[:PER_PAGE],
        "next_offset": offset + PER_PAGE if max(len(to_join), len(to_watch)) > PER_PAGE else None,
    }
    return render(request, "pages/lobby.html", context)
