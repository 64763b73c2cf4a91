"""What makes the site installable: its manifest, its service worker and the page for no signal."""

import json

from django.conf import settings
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.utils import translation
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.http.sessions import current_player
from games.identifiers import digest
from games.projections.lists import cups_waiting

WOOD = "#2b1a10"
OFFLINE_FILES = (
    "games/css/base.css",
    "games/css/pages.css",
    "games/css/dice.css",
    "games/img/cup.svg",
    "games/img/icon.svg",
    "games/js/offline.js",
)


@require_safe
def manifest(request: HttpRequest) -> HttpResponse:
    icons = [("192", 192, "any"), ("512", 512, "any"), ("maskable", 512, "maskable")]
    described = {
        "id": "/",
        "name": "Dudo",
        "short_name": "Dudo",
        "description": _("The dice game of doubt"),
        "lang": translation.get_language(),
        "start_url": reverse("home"),
        "scope": reverse("home"),
        "display": "standalone",
        "theme_color": WOOD,
        "background_color": WOOD,
        "icons": [
            {
                "src": static(f"games/img/icon-{name}.png"),
                "sizes": f"{size}x{size}",
                "type": "image/png",
                "purpose": purpose,
            }
            for name, size, purpose in icons
        ],
        "shortcuts": [
            {"name": _("Next table"), "url": reverse("next_table")},
            {"name": _("New table"), "url": reverse("new_table")},
        ],
    }
    return JsonResponse(described, content_type="application/manifest+json")


@require_safe
def start(request: HttpRequest) -> HttpResponse:
    """Some icons on home screens open this address, and a phone never changes an icon's."""
    return redirect("home")


@require_safe
def service_worker(request: HttpRequest) -> HttpResponse:
    """Served from the root, since a worker can act only on the addresses below its own."""
    language = _language_asked(request)
    page, files = f"{reverse('offline')}?language={language}", [*map(static, OFFLINE_FILES)]
    kept = {
        "page": page,
        "files": files,
        "device": reverse("this_device"),
        "icon": static("games/img/icon-192.png"),
        "name": digest(repr([files, _offline_page(language)]))[:12],
    }
    script = f"const OFFLINE = {json.dumps(kept)};\nimportScripts("
    script += f"{json.dumps(static('games/js/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")


@require_safe
def offline(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_offline_page(_language_asked(request)))


def _offline_page(language: str) -> str:
    """Renders without the request, so that the cached page holds no personal data."""
    with translation.override(language):
        return render_to_string("pages/offline.html")


def _language_asked(request: HttpRequest) -> str:
    asked = request.GET.get("language", "")
    return asked if asked in dict(settings.LANGUAGES) else settings.LANGUAGE_CODE


@require_safe
def cups(request: HttpRequest) -> HttpResponse:
    """How many cups wait, for the title of a tab that is out of sight. It counts as no look."""
    player = current_player(request)
    return JsonResponse({"cups": cups_waiting(player) if player else 0})
