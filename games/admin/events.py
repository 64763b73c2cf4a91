from django.contrib import admin
from django.http import HttpRequest

from games.admin.readonly import ReadOnly
from games.models import Event


@admin.register(Event)
class EventAdmin(ReadOnly, admin.ModelAdmin[Event]):
    list_display = ["__str__", "game", "round", "details", "at"]
    list_select_related = ["game"]
    search_fields = ["=game__id", "game__name", "=type"]
    search_help_text = "By a table's name or id, or a type of event such as reveal."
    ordering = ["-pk"]
    fields = ["game", "seq", "version", "round", "type", "details", "at"]
    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        return lookup == "game__id__exact"
