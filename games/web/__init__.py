"""The site's HTML pages and their htmx fragments."""
