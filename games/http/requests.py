"""Requests, as a view knows them to be."""

from django.http import HttpRequest

from games.accounts.models import Player


class SignedInRequest(HttpRequest):
    """For the annotations of views behind `login_required` or admin's own check."""

    user: Player
