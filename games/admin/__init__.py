"""The moderators' door. It reads everything public, and changes a game only through an action."""

from games.admin import events, games, players

__all__ = ["events", "games", "players"]
