"""Players, and the ways back to their seats."""
