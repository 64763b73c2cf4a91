"""The site's own settings, kept away from whatever data the developer's shell points at."""

import atexit
import os
import shutil
import tempfile
from pathlib import Path

from tests.support.environment import POSTGRES_URL, SITE_VARIABLES

_folder = tempfile.mkdtemp(prefix="dudo-tests-")
atexit.register(shutil.rmtree, _folder, ignore_errors=True)
for _name in SITE_VARIABLES:
    os.environ.pop(_name, None)
os.environ |= {"DUDO_DATA_DIR": _folder, "DATABASE_URL": POSTGRES_URL}

from dudo_site.settings import *  # noqa: E402, F403
from dudo_site.settings import DATABASES  # noqa: E402

if not POSTGRES_URL:
    # A file, since races need several connections and real locks.
    DATABASES["default"]["TEST"] = {"NAME": str(Path(_folder) / "test.sqlite3")}
# Otherwise each test client starts by listing every static file.
WHITENOISE_AUTOREFRESH = True
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
