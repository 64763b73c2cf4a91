from django.contrib.admin import apps


class AdminConfig(apps.AdminConfig):
    default_site = "dudo_site.admin_site.ModerationSite"
