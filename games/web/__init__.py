"""The door for people: pages and their HTMX fragments, over actions and projections."""
