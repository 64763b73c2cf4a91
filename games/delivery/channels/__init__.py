"""The ways a notice leaves the site: a folder each, and a row in `registry`."""
