"""The route that says whether this server can run games."""

from django.db import Error, connection
from django.http import HttpRequest, JsonResponse

from dudo_site.server import workers


def healthz(request: HttpRequest) -> JsonResponse:
    checks = {"database": _database_answers(), **workers.liveness()}
    healthy = all(checks.values())
    return JsonResponse({"ok": healthy, "checks": checks}, status=200 if healthy else 503)


def _database_answers() -> bool:
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1")
    except Error:
        return False
    return True
