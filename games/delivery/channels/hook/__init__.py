"""A player's own notices by ntfy, a chat service or signed JSON."""
