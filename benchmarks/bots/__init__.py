"""How well the bots play, and the tuning of the expert."""
