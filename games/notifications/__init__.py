"""Notices to players, and the outbox that carries them by mail and push."""
