"""From shapes and text to pixels: baked once for each window size, and redrawn sparingly."""
