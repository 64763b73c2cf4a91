"""How long a family's games take, and how well their plans play."""
