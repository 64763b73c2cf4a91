from django.http import HttpRequest

from games.accounts.models import Player


class SignedInRequest(HttpRequest):
    """The type of a request that has passed `login_required` or admin's own check."""

    user: Player
