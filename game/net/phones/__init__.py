"""Phones: the page's server, and one dispatcher for an online guest, a watcher and a controller.

Server-sent events go down, and POST goes up. Only `server` and `limits` need aiohttp.
"""
