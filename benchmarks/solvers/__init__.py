"""Solved play for two, and the puzzles that are drawn from it."""
