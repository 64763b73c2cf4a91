"""Django admin under this site's name, with a limit on password guesses."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse

from games import limits


class ModerationSite(admin.AdminSite):
    site_header = site_title = "Dudo moderation"
    index_title = "Games and people"

    def login(
        self, request: HttpRequest, extra_context: dict[str, Any] | None = None
    ) -> HttpResponse:
        if request.method == "POST":
            limits.ADMIN_SIGN_INS.spend(limits.address_of(request))
        return super().login(request, extra_context)
