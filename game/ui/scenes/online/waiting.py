"""An online game that has no board yet: the ID, the search, or what went wrong."""

from collections.abc import Sequence

from game.match import wording
from game.match.modes.mode import News, Play
from game.net.events import Failure
from game.net.mode import OnlineMode, Wait
from game.net.online import Online, Phase
from game.ui import theme
from game.ui.audio.cues import ALERT_CUES
from game.ui.controls import Choice, Kind, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button_row, heading

_PHASES = {
    Phase.CLAIMING: ("Creating a game", "Finding a Game ID that is free."),
    Phase.WAITING: ("Waiting for a friend", "They choose Play Online and type this Game ID."),
    Phase.SEARCHING: ("Looking for the game", ""),
    Phase.AWAITING_CONSENT: (
        "Asking the host",
        "This seat is being held. The host can give it to you.",
    ),
}
_FAILURES = {
    Failure.NOT_FOUND: "Game not found",
    Failure.FULL: "This game is full",
    Failure.ID_TAKEN: "That ID is taken",
    Failure.VERSION: "Versions differ",
    Failure.DECLINED: "No seat for you",
    Failure.SEAT_LOST: "Away too long",
    Failure.BROKER: "Internet server problem",
}
_FAR_AWAY = "In different homes? You both need Over the internet on."
_MOST_ADDRESSES = 2


class WaitingScene(Scene):
    mode: OnlineMode

    def __init__(self, ui: Services, mode: OnlineMode, connector: Connector) -> None:
        super().__init__(ui)
        self.mode = mode
        self._connector = connector

    def update(self, seconds: float) -> None:
        for news in self.mode.update(seconds):
            if isinstance(news, News):
                self.ui.wake()
                self.focus, self.last_focus = None, ""
                if news.alert:
                    self.ui.sound(ALERT_CUES[news.alert])
        if self.mode.has_board:
            self.ui.nav.replace(Play(self.mode))

    def prompts(self) -> list[Prompt]:
        prompts = [self.choose_prompt()]
        if self.mode.online.phase is Phase.WAITING:
            prompts += [
                Prompt(Action.COPY, "Copy ID", self._copy),
                Prompt(Action.RESET, "Reset Game", self._reset),
            ]
        return [*prompts, self.change_mode_prompt(), self.back_prompt("Cancel")]

    def draw(self, canvas: Canvas) -> None:
        online, choices = self.mode.online, [Choice("cancel", "Cancel", self.back)]
        if online.phase is Phase.WAITING:
            copy, reset = (
                Choice("copy", "Copy", self._copy),
                Choice("reset", "Reset Game", self._reset),
            )
            choices = [copy, reset, *choices]
        elif online.failure:
            choices = [Choice("again", "Try Again", self._again), Choice("back", "Back", self.back)]
        _draw(canvas, online, choices, self._connector.internet)

    def _copy(self) -> None:
        self.ui.copy(self.mode.copy_id())

    def _reset(self) -> None:
        self.ui.notices.answer("The board and the score are clear. The ID stays the same.")
        self.mode.online.reset()

    def _again(self) -> None:
        self.ui.nav.replace(Wait(self.mode.again()))


def _draw(canvas: Canvas, online: Online, choices: Sequence[Choice], internet: bool) -> None:
    width = min(canvas.width - 40, 860)
    if failure := online.failure:
        title = _FAILURES.get(failure.reason, "Can't connect")
        canvas.text(title.upper(), 0, -170, theme.HEADLINE, Ink.ALERT)
        canvas.frame(Box(0, -10, theme.COLUMN, 240))
        canvas.paragraph(failure.message, Box(0, -10, theme.COLUMN - 60, 220))
        if failure.reason is Failure.NOT_FOUND and not internet:
            canvas.text(_FAR_AWAY, 0, 254, theme.SMALL, Ink.QUIET)
    else:
        title, explanation = _PHASES[online.phase]
        heading(canvas, title, -290)
        canvas.text(explanation, 0, -232)
        for digit, box in zip(
            online.game_id or "····", Box(0, -94, 640, 200).columns(4, 16), strict=False
        ):
            canvas.frame(box, theme.DIALOG)
            canvas.text(digit, box.x, box.y, theme.GIANT, Ink.X)
        if online.phase is Phase.WAITING:
            _draw_details(canvas, online, width)
        if online.broker_problem:
            problem = f"This network only for now. {online.broker_problem}"
            canvas.paragraph(problem, Box(0, 266, width, 80), theme.SMALL, Ink.ALERT)
        elif online.broker_ready:
            canvas.text(
                "Over the internet too, if they switch that on.", 0, 254, theme.SMALL, Ink.GOOD
            )
        elif not internet:
            canvas.text(_FAR_AWAY, 0, 254, theme.SMALL, Ink.QUIET)
    button_row(canvas, Box(0, 186, theme.COLUMN, 56), choices, Kind.BOARD_BUTTON)


def _draw_details(canvas: Canvas, online: Online, width: float) -> None:
    match = online.match
    terms = [match.rules.value.title(), wording.match_length(match.first_to), "You are X"]
    if online.turn_seconds:
        terms.insert(2, f"{online.turn_seconds} s a turn")
    canvas.text(" · ".join(terms), 0, 44)
    if online.addresses:
        ways = [f"{online.game_id}@{address}" for address in online.addresses[:_MOST_ADDRESSES]]
        canvas.text("If their search is blocked, they can type", 0, 86, theme.SMALL, Ink.QUIET)
        bold = theme.LABEL._replace(weight="Bold")  # or the dots hide under the digits
        canvas.paragraph(" or ".join(ways), Box(0, 128, width, 54), bold, Ink.QUIET)
