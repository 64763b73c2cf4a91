"""What beat sends, and how many seconds apart."""

from datetime import UTC, datetime

_LONG_AGO = datetime.fromtimestamp(0, UTC)

TASKS = {
    "clock": {"task": "clock.sweep", "schedule": 1, "options": {"expires": 10}},
    "notices": {"task": "notices.sweep", "schedule": 2, "options": {"expires": 30}},
    "clubs": {"task": "clubs.sweep", "schedule": 10, "options": {"expires": 30}},
    "housekeeping": {
        "task": "housekeeping",
        "schedule": 3600,
        "options": {"expires": 3600},
        # This makes it due at the start, or a server that is restarted often would never run it.
        "last_run_at": _LONG_AGO,
    },
}
