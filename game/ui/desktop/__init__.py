"""The window, the clipboard, and all that differs between systems or between the two pygames."""
