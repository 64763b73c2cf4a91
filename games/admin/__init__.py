"""The moderators' pages. They show no hidden dice, and change things only through actions."""

from games.admin import audit, clubs, games, players, records, reports

__all__ = ["audit", "clubs", "games", "players", "records", "reports"]
