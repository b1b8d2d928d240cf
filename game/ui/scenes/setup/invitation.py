"""+ Phones: the code to scan, beside the list that those who scan it join."""

from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.render.canvas import LEFT, RIGHT, Canvas
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button_row, heading
from game.ui.widgets.qr import draw_invitation

_ADVICE_AFTER = 20.0  # seconds with no phone
_ROWS = 8


class InvitationScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui, focus="done")
        self._controllers = ui.phones.open()
        self._alone_for = 0.0
        self._joined = len(ui.phones.presence)

    def update(self, seconds: float) -> None:
        self._alone_for = 0.0 if self._controllers.room.phones else self._alone_for + seconds
        joined, self._joined = self._joined, len(self._controllers.presence)
        if self._joined > joined:
            self.ui.sound(Cue.CONFIRM)

    def prompts(self) -> list[Prompt]:
        return [self.choose_prompt(), self.change_mode_prompt(), self.back_prompt("")]

    def draw(self, canvas: Canvas) -> None:
        room = self._controllers.room
        if canvas.tall:
            top, code, names = -540, Box(0, -310, 360, 360), Box(0, 134, 500, 416)
            note, buttons = Box(0, 392, 680, 60), Box(0, 466, 680, 58)
        else:
            top, code, names = -314, Box(-230, -64, 380, 380), Box(230, -54, 420, 416)
            note, buttons = Box(0, 198, 900, 56), Box(0, 262, 840, 58)
        heading(canvas, "Scan to join", top)
        if room.problem:
            canvas.paragraph(room.problem, code, ink=Ink.ALERT)
        elif room.urls:
            draw_invitation(canvas, code, room.urls[0])
        self._draw_names(canvas, names)
        if self._alone_for >= _ADVICE_AFTER and not room.problem:
            canvas.paragraph(room.advice, note, theme.SMALL, Ink.O)
        choices = [Choice("done", "Done", self.ui.nav.back)]
        if len(room.urls) > 1:
            choices.append(Choice("address", "Other Address", room.next_address))
        button_row(canvas, buttons, [*choices, Choice("stop", "No Phones", self._stop)])

    def _draw_names(self, canvas: Canvas, area: Box) -> None:
        presence = self._controllers.presence
        names = list(dict.fromkeys([*self._controllers.players, *presence]))[:_ROWS]
        pitch = min(64, area.height / len(names))
        for row, name in enumerate(names):
            box = area._replace(y=area.y + (row - (len(names) - 1) / 2) * pitch, height=pitch - 8)
            canvas.frame(box)
            ink = Ink.TEXT if presence.get(name) else Ink.QUIET
            canvas.text(name, box.left + 20, box.y, theme.LABEL, ink, align=LEFT, room=290)
            if name in presence:
                ink = Ink.GOOD if presence[name] else Ink.ALERT
                canvas.icon("phone", box.right - 26, box.y, 26, ink)
            if presence.get(name) is False:
                canvas.text("away", box.right - 46, box.y, theme.SMALL, Ink.ALERT, align=RIGHT)

    def _stop(self) -> None:
        self.ui.phones.close()
        self.ui.nav.back()
