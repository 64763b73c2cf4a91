"""Clubs: their members, seasons, handovers and feeds."""
