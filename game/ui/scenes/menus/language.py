"""Lists each language under its own name. A choice applies at once."""

from functools import partial

from game.i18n import _, languages
from game.storage.setting_types import AUTO
from game.ui import theme
from game.ui.controls import Choice, Control
from game.ui.geometry import Box
from game.ui.language import listed_name
from game.ui.render.canvas import LEFT, Canvas
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import heading, plate

_HEIGHT, _GAP = 64, 12


class LanguageScene(Scene):
    def draw(self, canvas: Canvas) -> None:
        # Translators: in the list of languages, the one that the computer is set to.
        names = {AUTO: _("Automatic")} | {code: listed_name(code) for code in languages()}
        top = -(len(names) // 2) * (_HEIGHT + _GAP) / 2
        heading(canvas, _("Language"), top - 60)
        for index, (code, name) in enumerate(names.items()):
            row = Box(0, top + _HEIGHT / 2 + index // 2 * (_HEIGHT + _GAP), theme.COLUMN, _HEIGHT)
            choice = Choice(f"language {code}", name, partial(self.ui.change, language=code))
            _draw_row(canvas, row.columns(2, _GAP)[index % 2], choice, code == self.ui.language)


def _draw_row(canvas: Canvas, box: Box, choice: Choice, is_chosen: bool) -> None:
    ink = plate(canvas, Control(choice.id, box, choice.press))
    canvas.text(choice.label, box.left + 20, box.y, ink=ink, align=LEFT, room=box.width - 72)
    if is_chosen:
        canvas.icon("tick", box.right - 28, box.y, 24, Ink.X)
