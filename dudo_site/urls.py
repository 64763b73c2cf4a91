from django.contrib import admin
from django.urls import include, path

from dudo_site.health import healthz, readyz

urlpatterns = [
    path("healthz", healthz),
    path("readyz", readyz),
    path("admin/", admin.site.urls),
    path("api/v1/", include("games.api.urls")),
    path("account/", include("games.web.accounts.urls")),
    path("notices/", include("games.web.notices.urls")),
    path("", include("games.web.urls")),
    path("", include("games.web.clubs.urls")),
]

handler400 = "dudo_site.errors.bad_request"
handler403 = "dudo_site.errors.forbidden"
handler404 = "dudo_site.errors.not_found"
handler429 = "dudo_site.errors.rate_limited"
handler500 = "dudo_site.errors.server_error"
