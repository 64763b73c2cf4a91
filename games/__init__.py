"""The game: its rules, its stored tables, and the doors that lead to them."""
