"""Phones as the controllers of a local match."""
