"""The main screen, and Settings."""
