"""Posting to chat services, ntfy and programs, for feeds and for a player's own notices."""
