"""Clubs: their members, their seasons and claims on their places."""
