from django.apps import AppConfig
from django.contrib.admin import apps


class SiteConfig(AppConfig):
    """An app only for the sake of its management commands."""

    name = "dudo_site"


class AdminConfig(apps.AdminConfig):
    default_site = "dudo_site.admin_site.ModerationSite"
