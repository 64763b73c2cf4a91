"""The tables of players, and of the ways back to their seats."""
