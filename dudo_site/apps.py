from django.apps import AppConfig
from django.contrib.admin import apps
from django.db.backends.signals import connection_created

from dudo_site.server import addresses
from dudo_site.storage import postgres
from games.plumbing import links


class SiteConfig(AppConfig):
    """This app exists so that Django finds the site's management commands. It has no models."""

    name = "dudo_site"

    def ready(self) -> None:
        connection_created.connect(postgres.set_up)
        if origin := addresses.last_served():
            links.set_origin(origin)


class AdminConfig(apps.AdminConfig):
    default_site = "dudo_site.admin_site.ModerationSite"
