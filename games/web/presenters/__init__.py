"""Lays projections out for templates, which then hold no logic."""
