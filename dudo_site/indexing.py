"""Which pages search engines may list. A new page is unlisted until it is named here."""

from django.http import HttpRequest, HttpResponse

from dudo_site.middleware import Handler
from games.accounts.models import Player

PUBLIC_PAGES = {
    "home",
    "rules",
    "lesson",
    "odds",
    "todays_puzzle",
    "puzzle",
    "puzzles",
    "ladder",
    "leaderboard",
    "lobby",
    "api-docs",
}


def keep_out_of_search_engines(get_response: Handler) -> Handler:
    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        if response.status_code != 200 or not _is_public(request):
            response["X-Robots-Tag"] = "noindex"
        return response

    return middleware


def _is_public(request: HttpRequest) -> bool:
    if (route := request.resolver_match) is None:
        return False
    if route.view_name == "profile":
        # A guest typed a name to sit at a friend's table, and did not ask for a page on the web.
        accounts = Player.objects.filter(emailaddress__verified=True, is_banned=False)
        return accounts.filter(public_id=route.kwargs["player_id"]).exists()
    return route.view_name in PUBLIC_PAGES
