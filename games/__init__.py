"""The game: its rules, its stored tables, and the doors that lead to them."""

from games import old_imports

old_imports.install()
