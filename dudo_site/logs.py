"""Logs are one JSON object a line, and never hold a token, a die or an address.

Nobody can list what an error's text may quote, so it is left out. Its type, its code and where it
was raised are kept, and so are the numbers in a library's message, but not the words put into it.
"""

import json
import logging
import traceback
from collections.abc import Mapping
from datetime import UTC, datetime
from pathlib import PurePath
from typing import Any

from django.http import HttpRequest

OUR_PACKAGES = ("dudo_site", "games")
LEFT_OUT = "..."
METHODS = ("GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS")

_EVERY_RECORD_HAS = frozenset(vars(logging.makeLogRecord({}))) | {"message", "asctime"}


class JsonFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        line: dict[str, Any] = {
            "at": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "logger": record.name,
            "pid": record.process,
        }
        if record.name.partition(".")[0] in OUR_PACKAGES:
            extra = {k: v for k, v in vars(record).items() if k not in _EVERY_RECORD_HAS}
            line |= {"message": record.msg, **extra}
        elif isinstance(request := getattr(record, "request", None), HttpRequest):
            # Django's own message quotes the path or a header.
            status = getattr(record, "status_code", None)
            line |= {"message": "A request failed", **described(request), "status": status}
        else:
            line["message"] = _without_words(record)
        if record.exc_info and (error := record.exc_info[1]):
            line |= {"error": error, "trace": _trace(error)}
        return json.dumps(line, default=_harmless)


def described(request: HttpRequest) -> dict[str, str | None]:
    """Describes a request by its route's pattern, because a path can hold an invite or a token."""
    match = request.resolver_match
    return {
        "method": request.method if request.method in METHODS else LEFT_OUT,
        "route": f"/{match.route}" if match else None,
    }


def _without_words(record: logging.LogRecord) -> str:
    template = record.msg.partition("\n")[0] if isinstance(record.msg, str) else LEFT_OUT
    values: Any
    if isinstance(record.args, Mapping):
        # Celery passes a task's name this way.
        values = {k: v if k == "name" else _harmless(v) for k, v in record.args.items()}
    else:
        values = tuple(map(_harmless, record.args or ()))[: template.count("%")]
    try:
        return template % values if values else template
    except (TypeError, ValueError, KeyError):
        return template


def _harmless(value: object) -> object:
    if isinstance(value, BaseException):
        cause = value.__cause__ or value
        codes = (getattr(cause, name, None) for name in ("sqlstate", "sqlite_errorname", "errno"))
        return " ".join([type(value).__name__, *(str(code) for code in codes if code)])
    return value if isinstance(value, int | float) else LEFT_OUT


def _trace(error: BaseException) -> list[str]:
    return [
        f"{'/'.join(PurePath(frame.f_code.co_filename).parts[-3:])}:{line} {frame.f_code.co_name}"
        for frame, line in traceback.walk_tb(error.__traceback__)
    ]
