"""Phones: the page's server, and what each phone's page shows.

A phone has a link like another copy's. Server-sent events carry it down, and POST carries it up.
Only `server` and `limits` need aiohttp.
"""
