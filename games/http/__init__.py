"""What the doors share: typed requests, sessions, form helpers and streams."""
