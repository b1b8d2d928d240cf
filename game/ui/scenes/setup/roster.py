"""The list of who plays on the couch, as the settings keep it."""

from game.match.names import check_newcomer, clean_name, renamed, unused_name
from game.ui.services import Services


class Roster:
    """A blank name becomes a numbered one. A change that is refused raises `ValueError`."""

    def __init__(self, ui: Services) -> None:
        self._ui = ui

    @property
    def players(self) -> tuple[str, ...]:
        return self._ui.settings.couch

    def add(self, text: str) -> None:
        name = clean_name(text) or unused_name(self.players)
        check_newcomer(name, self.players)
        self._ui.change(players=(*self.players, name))

    def rename(self, old: str, text: str) -> None:
        if name := clean_name(text):
            check_newcomer(name, [each for each in self.players if each != old])
        self._ui.change(players=renamed(self.players, old, name))

    def remove(self, name: str) -> None:
        self._ui.change(players=tuple(each for each in self.players if each != name))
