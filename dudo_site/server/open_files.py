"""Each open stream is an open file, and a process may start with room for only 256 or 1,024."""

import logging
import sys
from contextlib import suppress

logger = logging.getLogger(__name__)

# macOS can refuse more than the second, whatever its hard limit says.
WANTED, ENOUGH = 65_536, 10_240


def raise_the_limit() -> None:
    if sys.platform == "win32":
        return
    import resource

    for wanted in (ENOUGH, WANTED):
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        most = wanted if hard == resource.RLIM_INFINITY else min(wanted, hard)
        if 0 <= soft < most:
            with suppress(ValueError, OSError):
                resource.setrlimit(resource.RLIMIT_NOFILE, (most, hard))
    if 0 <= (soft := resource.getrlimit(resource.RLIMIT_NOFILE)[0]) < ENOUGH:
        logger.warning(
            "The limit on open files caps the open pages. Raise it with `ulimit -Hn`, or in Docker "
            "with `--ulimit nofile=65536`",
            extra={"open_files": soft},
        )
