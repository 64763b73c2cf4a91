"""Measurements and long trials. Run one with `scripts/bench NAME`."""
