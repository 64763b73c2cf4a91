from typing import Any

from django.http import HttpRequest


class ReadOnly:
    """No form adds, edits or deletes these rows, even for a superuser."""

    show_full_result_count = False
    lookups: tuple[str, ...] = ()

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Allows only listed filters. Others could reveal a password hash or a plan bit by bit."""
        return lookup in self.lookups

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_change_permission = has_delete_permission = has_add_permission
