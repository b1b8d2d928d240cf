"""The protocol with no I/O: bytes and the time go in, and messages and events come out."""
