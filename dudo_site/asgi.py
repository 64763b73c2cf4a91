"""The one entry point for a web process: `uvicorn dudo_site.asgi:application`."""

from typing import Any, cast

from a2wsgi import WSGIMiddleware
from django.conf import settings
from django.core.wsgi import get_wsgi_application

_wsgi = get_wsgi_application()

from dudo_site.server.bodies import buffering_bodies  # noqa: E402 - these need Django to be set up
from dudo_site.server.streams import holding_streams  # noqa: E402

# Django as WSGI in a few threads costs about half the CPU of its own ASGI handler.
WEB_THREADS = 4


def _with_the_public_scheme(environ: dict[str, Any], start_response: Any) -> Any:
    """Behind a proxy that sends no X-Forwarded-Proto, the redirect to HTTPS would never end."""
    if settings.SECURE_SSL_REDIRECT:
        environ["wsgi.url_scheme"] = "https"
    return _wsgi(environ, start_response)


_django = WSGIMiddleware(cast(Any, _with_the_public_scheme), workers=WEB_THREADS)

application = holding_streams(
    buffering_bodies(cast(Any, _django), limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
)
