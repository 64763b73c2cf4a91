from django.urls import reverse
from django.utils.html import format_html
from django.utils.http import urlencode


def link_to_list(model: str, text: str, **filters: str) -> str:
    address = f"{reverse(f'admin:{model}_changelist')}?{urlencode(filters)}"
    return format_html('<a href="{}">{}</a>', address, text)


def link_to_row(model: str, text: str, pk: object) -> str:
    address = reverse(f"admin:{model}_change", args=[pk])
    return format_html('<a href="{}"><bdi>{}</bdi></a>', address, text)
