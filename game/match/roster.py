"""The list of who plays on the couch, from which the next local match is set up."""

from collections.abc import Callable

from game.match.names import MIN_PLAYERS, check_newcomer, clean_name, renamed, unused_name

Players = tuple[str, ...]


class Roster:
    """A blank name becomes a numbered one. A change that is refused raises `ValueError`."""

    def __init__(self, read: Callable[[], Players], write: Callable[[Players], object]) -> None:
        self._read, self._write = read, write

    @property
    def players(self) -> Players:
        return self._read()

    def add(self, text: str) -> None:
        name = clean_name(text) or unused_name(self.players)
        check_newcomer(name, self.players)
        self._write((*self.players, name))

    def rename(self, old: str, text: str) -> None:
        if name := clean_name(text):
            check_newcomer(name, [each for each in self.players if each != old])
        self._write(renamed(self.players, old, name))

    def remove(self, name: str) -> None:
        """Of the last two, only the name goes."""
        if len(self.players) > MIN_PLAYERS:
            self._write(tuple(each for each in self.players if each != name))
        else:
            self.rename(name, "")
