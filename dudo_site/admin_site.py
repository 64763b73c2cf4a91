"""Django admin under this site's name, with a dashboard, a second factor and a limit on guesses."""

from typing import Any

from django.contrib import admin, messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import URLPattern, URLResolver, path

from games.accounts.models import Player
from games.actions.staff.once import once
from games.actions.staff.retries import try_notices_again
from games.http.forms import form_key
from games.http.lanes import Lane, in_lane
from games.http.requests import SignedInRequest
from games.http.sessions import current_player
from games.moderation import standing
from games.plumbing import limits
from games.projections import dashboard
from games.web.accounts import second_factor, signing_in

GAVE_PASSWORD = "gave_admin_password"
"""A session key. Admin needs the password: a code that signs a player in is not enough."""


class ModerationSite(admin.AdminSite):
    site_header = site_title = "Dudo moderation"
    index_title = "Dashboard"
    index_template = "admin/dashboard.html"
    enable_nav_sidebar = False

    def has_permission(self, request: HttpRequest) -> bool:
        return _is_staff(request) and not second_factor.is_owed(request)

    def get_urls(self) -> list[URLPattern | URLResolver]:
        return [
            path("second-factor/", self.second_factor, name="second_factor"),
            path("retry-notices/", self.admin_view(self.retry_notices), name="retry_notices"),
            *super().get_urls(),
        ]

    def index(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> TemplateResponse:
        tiles, causes = dashboard.tiles(current_player(request)), dashboard.causes_of_failure()
        return super().index(request, {"tiles": tiles, "causes": causes})

    def retry_notices(self, request: SignedInRequest) -> HttpResponse:
        def retry(moderator: Player) -> None:
            count = try_notices_again(moderator=moderator)
            messages.success(request, f"Notices that will be tried again now: {count}.")

        if request.method == "POST":
            once(retry, moderator=request.user, what=request.path, key=form_key(request))
        return redirect("admin:index")

    @in_lane(Lane.PASSWORDS)
    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        before = current_player(request)
        # Django's page would show the username of whoever is signed in, and a guest has none.
        extra_context = {"username": before and before.name, **(extra_context or {})}
        if request.method != "POST":
            if _is_staff(request) and second_factor.is_owed(request):
                return redirect("admin:second_factor")
            return super().login(request, extra_context)
        limits.ADMIN_SIGN_INS.spend(limits.ip_of(request))
        response = super().login(request, extra_context)
        if response.status_code == 302 and current_player(request):
            request.session[GAVE_PASSWORD] = True
            signing_in.remember_the_guest(request, before)
        return signing_in.by_way_of_the_question(request, response)

    def second_factor(self, request: SignedInRequest) -> HttpResponse:
        if not _is_staff(request):
            return redirect("admin:login")
        return second_factor.set_up_or_verify(request, self.each_context(request))


def _is_staff(request: HttpRequest) -> bool:
    player = current_player(request)
    if player is None or not request.session.get(GAVE_PASSWORD):
        return False
    return player.is_staff and not standing.why_barred(player)
