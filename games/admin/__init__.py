"""The moderators' door. It reads what is public, and changes things only through actions."""

from games.admin import audit, clubs, games, players, records, reports

__all__ = ["audit", "clubs", "games", "players", "records", "reports"]
