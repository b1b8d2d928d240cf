"""Finding an opponent on another machine."""
