"""Tic Tac Toe Infinite: each side keeps three marks, and the oldest makes way for the next."""

__version__ = "2.0.0"
