"""Breaks a running site on purpose, under load, and then looks for damage."""
