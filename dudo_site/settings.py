"""Django's settings. Operators set environment variables instead: see docs/hosting.md."""

import ssl
from datetime import UTC, datetime
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext

from dudo_site import environment

# Lets annotations such as ModelAdmin[Game] be evaluated.
django_stubs_ext.monkeypatch()

BASE_DIR = Path(__file__).resolve().parent.parent
# A wheel has no top level of its own, so there the templates are inside this package.
_PACKAGED_TEMPLATES = BASE_DIR / "dudo_site" / "templates"
IS_INSTALLED = _PACKAGED_TEMPLATES.is_dir()
DATA_DIR = environment.data_dir(checkout=None if IS_INSTALLED else BASE_DIR)
BASE_URL = environment.base_url()
REDIS_URL = environment.redis_url()
RATE_LIMITS = environment.switch("DUDO_RATE_LIMITS", default=True)
PROXY_COUNT = environment.count("DUDO_PROXY_COUNT")
SIGNUPS = environment.one_of("DUDO_SIGNUPS", "open", "invite", "closed")
STAFF_NEED_2FA = environment.switch("DUDO_STAFF_2FA", default=False)
PUSH_HOSTS = environment.text("DUDO_PUSH_HOSTS").lower().replace(",", " ").split()

DEBUG = False
SECRET_KEY = environment.secret_key(DATA_DIR)
ROOT_URLCONF = "dudo_site.urls"

INSTALLED_APPS = [
    "dudo_site.apps.AdminConfig",
    "dudo_site.apps.SiteConfig",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "allauth",
    "allauth.account",
    "django_htmx",
    "django_otp",
    "django_otp.plugins.otp_totp",
    "rest_framework",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    # Our apps come after allauth and django-otp, because they unregister those apps' admin pages.
    "games",
    "games.accounts",
    "games.moderation",
    "games.notifications",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "dudo_site.middleware.log_requests",
    "dudo_site.middleware.keep_answers_private",
    "dudo_site.indexing.keep_out_of_search_engines",
    "django.middleware.locale.LocaleMiddleware",
    "dudo_site.middleware.CommonButForProbes",
    "csp.middleware.CSPMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "games.web.lost_answers.follow_up",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "games.http.voice.follow_preferences",
    "dudo_site.middleware.RefusalMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "games.http.sessions.renew_session",
]

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [
            _PACKAGED_TEMPLATES if IS_INSTALLED else BASE_DIR / "templates",
            # A channel keeps its templates in its own folder.
            BASE_DIR / "games" / "delivery" / "channels",
        ],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
            "builtins": [
                "django.templatetags.i18n",
                "games.web.tags",
                "games.web.share_tags",
                "games.web.fragments",
            ],
        },
    }
]

LANGUAGE_CODE = "en"
LANGUAGES = [("en", "English"), ("es", "Español")]
LANGUAGE_COOKIE_NAME = "dudo_language"
LOCALE_PATHS = [BASE_DIR / "games" / "locale"]
TIME_ZONE = "UTC"

_LOG_LEVEL = environment.one_of("DUDO_LOG_LEVEL", "warning", "info", "error").upper()
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"json": {"class": "dudo_site.logs.JsonFormatter"}},
    "handlers": {"console": {"class": "logging.StreamHandler", "formatter": "json"}},
    "root": {"handlers": ["console"], "level": "ERROR" if _LOG_LEVEL == "ERROR" else "WARNING"},
    "loggers": {
        # At a lower level, Django would log a warning for every 4xx response.
        "django": {"handlers": [], "level": "ERROR"},
        "dudo_site": {"level": _LOG_LEVEL},
        "games": {"level": _LOG_LEVEL},
    },
}

# Storage

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

REDIS_TIMEOUTS = {"socket_connect_timeout": 1, "socket_timeout": 2}
CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "dudo_site.cache.RedisWithFallback",
        "LOCATION": REDIS_URL,
        "OPTIONS": REDIS_TIMEOUTS,
    }
    if REDIS_URL
    else {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 50_000},
    }
}

STATIC_URL = "/static/"
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "dudo_site.static.FingerprintedStorage"},
}
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 7 * 24 * 3600

# Security. Over plain HTTP a Secure cookie is never sent back, so all this follows BASE_URL.

_HOSTNAME = urlsplit(BASE_URL).hostname or ""
_HTTPS = BASE_URL.startswith("https://")
ALLOWED_HOSTS = (
    [f"[{_HOSTNAME}]" if ":" in _HOSTNAME else _HOSTNAME, "localhost", "127.0.0.1", "[::1]"]
    if BASE_URL
    else ["*"]
)
CSRF_TRUSTED_ORIGINS = [BASE_URL] if BASE_URL else []
CSRF_COOKIE_NAME = "dudo_csrf"
CSRF_COOKIE_SECURE = SESSION_COOKIE_SECURE = _HTTPS
CSRF_FAILURE_VIEW = "games.web.errors.expired_form"
SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https") if PROXY_COUNT or _HTTPS else None
SECURE_SSL_REDIRECT = _HTTPS
SECURE_REDIRECT_EXEMPT = ["^healthz$", "^readyz$"]
_HSTS = environment.one_of("DUDO_HSTS", "host", "subdomains", "off", "preload")
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _HTTPS and _HSTS != "off" else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = _HSTS in ("subdomains", "preload")
SECURE_HSTS_PRELOAD = _HSTS == "preload"
# These checks urge HSTS for subdomains, which may be other sites, and preloading, which is slow to
# undo.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 * 1024

CONTENT_SECURITY_POLICY = {
    # Admin and the API reference bring inline styles of their own.
    "EXCLUDE_URL_PREFIXES": ["/admin/", "/api/v1/docs/"],
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
        "object-src": ["'none'"],
    },
}

# Accounts

AUTH_USER_MODEL = "accounts.Player"
AUTHENTICATION_BACKENDS = ["games.accounts.backends.PlayerBackend"]
SESSION_ENGINE = "games.accounts.backends"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
OTP_TOTP_ISSUER = "Dudo"
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "home"
SESSION_COOKIE_NAME = "dudo_session"
# Browsers keep a cookie for 400 days at most. Every visit restarts that time.
SESSION_COOKIE_AGE = CSRF_COOKIE_AGE = LANGUAGE_COOKIE_AGE = 400 * 24 * 3600

ALLAUTH_TRUSTED_PROXY_COUNT = PROXY_COUNT
ACCOUNT_ADAPTER = "games.web.accounts.adapter.AccountAdapter"
ACCOUNT_USER_MODEL_USERNAME_FIELD = None
# An address is stored only by allauth, and only once it is verified.
ACCOUNT_USER_MODEL_EMAIL_FIELD = None
ACCOUNT_LOGIN_METHODS = {"email"}
ACCOUNT_SIGNUP_FIELDS = ["email*"]
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_EMAIL_VERIFICATION = "mandatory"
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_ENABLED = True
ACCOUNT_LOGIN_BY_CODE_ENABLED = True
# Mail can be slow, and allauth's own three minutes are too few.
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_TIMEOUT = ACCOUNT_LOGIN_BY_CODE_TIMEOUT = 30 * 60
ACCOUNT_LOGIN_TIMEOUT = 30 * 60
ACCOUNT_EMAIL_VERIFICATION_BY_CODE_MAX_ATTEMPTS = ACCOUNT_LOGIN_BY_CODE_MAX_ATTEMPTS = 5
# With redirects on, someone who asks for a second code is sent back to wait for the first.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
ACCOUNT_RATE_LIMITS = {"manage_email": "10/m/user,30/h/ip"} if RATE_LIMITS else False

# Mail

MAIL_IS_SET_UP = environment.text("EMAIL_URL").lower().startswith("smtp")
_EMAIL = environment.email()
EMAIL_BACKEND = _EMAIL["EMAIL_BACKEND"]
EMAIL_HOST = _EMAIL["EMAIL_HOST"] or "localhost"
EMAIL_PORT = _EMAIL["EMAIL_PORT"]
EMAIL_HOST_USER = _EMAIL["EMAIL_HOST_USER"] or ""
EMAIL_HOST_PASSWORD = _EMAIL["EMAIL_HOST_PASSWORD"] or ""
EMAIL_USE_TLS = _EMAIL.get("EMAIL_USE_TLS", False)
EMAIL_USE_SSL = _EMAIL.get("EMAIL_USE_SSL", False)
EMAIL_TIMEOUT = 15
MAIL_CERTIFICATE = environment.certificate("DUDO_MAIL_CERTIFICATE")
DEFAULT_FROM_EMAIL = environment.sender(
    f"Dudo <dudo@{ALLOWED_HOSTS[0] if BASE_URL else 'localhost'}>"
)

# Celery. Everything owed is a row in the database, so the broker may lose what it likes.

CELERY_BROKER_URL = REDIS_URL or "memory://localhost"
CELERY_BROKER_TRANSPORT = None if REDIS_URL else "dudo_site.server.broker:Transport"
CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS} if REDIS_URL else {}
# By default Celery checks no certificate. Any ssl_ option in REDIS_URL replaces this setting.
CELERY_BROKER_USE_SSL = (
    {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    if REDIS_URL.startswith("rediss://") and "ssl_" not in REDIS_URL
    else False
)
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_TASK_QUEUES: dict[str, dict[str, str]] = {
    queue: {"exchange": queue, "routing_key": queue} for queue in ("clock", "notices")
}
CELERY_TASK_DEFAULT_QUEUE = "clock"
CELERY_TASK_ROUTES = {
    task: {"queue": "notices"} for task in ("notices.*", "clubs.*", "feeds.*", "housekeeping")
}
CELERY_BEAT_SCHEDULER = "celery.beat:Scheduler"
# Each schedule is in seconds.
CELERY_BEAT_SCHEDULE = {
    "clock": {"task": "clock.sweep", "schedule": 1, "options": {"expires": 10}},
    "notices": {"task": "notices.sweep", "schedule": 2, "options": {"expires": 30}},
    "clubs": {"task": "clubs.sweep", "schedule": 10, "options": {"expires": 30}},
    "housekeeping": {
        "task": "housekeeping",
        "schedule": 3600,
        "options": {"expires": 3600},
        # This makes the task due at start-up. A server that restarts often would never run it.
        "last_run_at": datetime.fromtimestamp(0, UTC),
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["games.api.authentication.BearerAuthentication"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["games.api.parsing.JsonObjectParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_CONTENT_NEGOTIATION_CLASS": "games.api.parsing.AlwaysJson",
    "DEFAULT_METADATA_CLASS": None,
    "DEFAULT_SCHEMA_CLASS": "games.api.schema.Schema",
    "EXCEPTION_HANDLER": "games.api.problems.handle_exception",
    "DATETIME_FORMAT": "%Y-%m-%dT%H:%M:%S.%fZ",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Dudo",
    "DESCRIPTION": (
        "Play Dudo by correspondence. Get a token from `POST /api/v1/guests/`. Routes, fields, "
        "event types and enum values may be added at any time, so pass over those you do not know."
    ),
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SERVE_INCLUDE_SCHEMA": False,
    "SERVE_AUTHENTICATION": [],
    "COMPONENT_SPLIT_PATCH": False,
    "POSTPROCESSING_HOOKS": [],
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
}
