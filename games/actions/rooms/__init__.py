"""A table before and after play: making, joining, starting, leaving and rematches."""
