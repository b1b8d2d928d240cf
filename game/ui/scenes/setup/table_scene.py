"""What the screens of a table share while it has no board to show."""

from game.match.modes.mode import News
from game.match.modes.requests import Play
from game.table.mode import Showing, TableMode
from game.ui.scenes.scene import Scene
from game.ui.services import Services


class TableScene(Scene):
    """It keeps the table going, and makes way as soon as the table has something else to show."""

    mode: TableMode
    showing: Showing

    def __init__(self, ui: Services, mode: TableMode, focus: str | None = None) -> None:
        super().__init__(ui, focus)
        self.mode = mode

    @property
    def is_idle(self) -> bool:
        return not self.mode.realtime

    def update(self, seconds: float) -> None:
        for news in self.mode.update(seconds):
            self._announce(news)
        if self.mode.showing is not self.showing:
            self.ui.nav.replace(Play(self.mode))

    def update_behind(self, seconds: float, in_sight: bool) -> bool:
        """A question makes way for the game, but nobody is taken from their typing."""
        for news in self.mode.update_behind(seconds):
            self._announce(news)
        return in_sight and self.mode.showing is not self.showing

    def _announce(self, news: object) -> None:
        if isinstance(news, News):
            self.ui.announce(news, shows_text=self.is_covered)
