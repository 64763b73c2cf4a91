"""The least that a durable move can be in DRF: lock a row, insert one and update one.

It runs on the site's own server and database settings, with no middleware and no authentication.
"""
