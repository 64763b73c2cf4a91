"""Helpers shared by the pages, the API and admin."""
