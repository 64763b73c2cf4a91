"""The models for players and for signing in: browsers, API tokens and codes."""
