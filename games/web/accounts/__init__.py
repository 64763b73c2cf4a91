"""The account pages, and every way of signing in."""
