from django.contrib import admin

from games.admin.readonly import ReadOnly
from games.models import Event


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ["__str__", "game", "at"]
    list_select_related = ["game"]
    search_fields = ["=game__id", "game__name", "=type"]
    search_help_text = "By a table's name or id, or a type of event such as reveal."
    ordering = ["-pk"]
    fields = ["game", "seq", "version", "round", "type", "details", "at"]
    lookups = ("game__id__exact",)
