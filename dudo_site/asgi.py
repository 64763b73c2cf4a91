"""The one entry point for a web process: `uvicorn dudo_site.asgi:application`."""

import gc
import sys
from typing import Any

from django.conf import settings
from django.core.wsgi import get_wsgi_application

_wsgi = get_wsgi_application()

from dudo_site.server.bodies import buffering_bodies  # noqa: E402
from dudo_site.server.bridge import in_lanes  # noqa: E402
from dudo_site.server.streams import holding_streams  # noqa: E402

# After each query, a move waits this long for each busy thread. Python's default is 5 ms.
sys.setswitchinterval(0.001)


def _with_the_public_scheme(environ: dict[str, Any], start_response: Any) -> Any:
    """Marks requests as HTTPS, or a proxy that omits X-Forwarded-Proto would loop the redirect."""
    if settings.SECURE_SSL_REDIRECT:
        environ["wsgi.url_scheme"] = "https"
    return _wsgi(environ, start_response)


application = holding_streams(
    buffering_bodies(in_lanes(_with_the_public_scheme), limit=settings.DATA_UPLOAD_MAX_MEMORY_SIZE)
)

# A full collection would stop every request while it walked the code's objects, which never die.
gc.freeze()
gc.set_threshold(20_000)
