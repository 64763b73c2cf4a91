"""Changes to a player, and what follows at their tables."""
