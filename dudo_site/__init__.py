"""The site around the game: settings, routes, Celery and the server."""

from dudo_site.celery import app as celery_app

__version__ = "0.3.0"
__all__ = ["celery_app"]
