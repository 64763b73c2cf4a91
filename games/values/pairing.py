"""How long a seek, a challenge and a public table wait for somebody."""

from datetime import timedelta

from django.db.models import TextChoices

NOW, THIS_WEEK = "evening", "all_at_once"
"""The paces that the front page offers."""

STILL_WAITING = timedelta(seconds=30)
"""Whoever waits for a live game is paired only if their page has asked for news this recently."""
RELOAD_TAKES = timedelta(seconds=10)
"""A page says that it has gone when it reloads too, so a wait ends only this much later."""
LIVE_SEEK_LASTS = timedelta(minutes=10)
SLOW_SEEK_LASTS = timedelta(days=7)
CHALLENGE_LASTS = timedelta(days=14)

LIVE_HOST_GONE, SLOW_HOST_GONE = timedelta(minutes=15), timedelta(days=7)
"""A public table leaves the lobby once its host has been away this long, until they are back."""


class Challengers(TextChoices):
    """Who may challenge a player."""

    KNOWN = "known"
    EVERYONE = "everyone"
    NOBODY = "nobody"
