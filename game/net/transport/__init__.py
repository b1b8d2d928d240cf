"""Sockets and the broker, which are loaded and run on the thread that `worker` starts."""
