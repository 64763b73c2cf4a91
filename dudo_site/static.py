"""Static files are served from the source tree, so there is no build step to forget."""

import hashlib
from functools import cache
from pathlib import Path

from django.contrib.staticfiles import finders
from django.contrib.staticfiles.storage import StaticFilesStorage


class FingerprintedStorage(StaticFilesStorage):
    """Adds a digest of the file to its address, so that an upgrade gets past browsers' caches."""

    @cache  # noqa: B019 - a process has one storage
    def url(self, name: str | None) -> str:
        return super().url(name) + _fingerprint(name)


def _fingerprint(name: str | None) -> str:
    found = finders.find(name) if name else None
    if not found or not Path(found).is_file():
        return ""
    return "?v=" + hashlib.sha256(Path(found).read_bytes()).hexdigest()[:8]
