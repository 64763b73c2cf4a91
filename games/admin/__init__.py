"""The moderators' door. It reads what is public, and changes things only through actions."""

from games.admin import clubs, events, games, players, records, reports

__all__ = ["clubs", "events", "games", "players", "records", "reports"]
