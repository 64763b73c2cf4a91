from django.http import HttpRequest


def number_in_query(request: HttpRequest, name: str) -> int:
    """Reads a list position from the query. An invalid one counts as 0."""
    return whole_number(request.GET.get(name, ""))


def whole_number(text: str) -> int:
    return int(text) if text.isdecimal() and len(text) < 10 else 0
