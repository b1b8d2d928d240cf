"""The page for phones: server-sent events down, and POST up. Only `server` needs aiohttp."""
