"""Who's playing: the code to scan, beside the people as they arrive.

It is the lobby from which a party with phones starts, and during a party its list of players.
"""

from functools import partial

from game.i18n import N_, _, pgettext, translated
from game.match.match import ModeName
from game.match.modes.mode import Command, CommandId
from game.match.modes.view import Entrant
from game.match.names import MAX_PLAYERS
from game.net.phones.room import ADVICE, Room
from game.storage.players import Players
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Control, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action
from game.ui.render.canvas import Canvas
from game.ui.requests import CANCEL, Ask, Page, SetUp, confirm, confirm_command, dismiss
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup.asking import ask_who_joins, ask_who_plays, next_face
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading, plate
from game.ui.widgets.people import draw_face, draw_name, draw_phone, face_ink
from game.ui.widgets.qr import draw_address, draw_code

_ADVICE_AFTER = 20.0  # seconds with no phone
_ACROSS = 4
_EMPTY = theme.PANEL._replace(fill=None)


class LobbyScene(Scene):
    keeps_display_awake = True

    def __init__(self, ui: Services, names: Players, is_lobby: bool) -> None:
        super().__init__(ui, focus="start")
        self._evening = evening = ui.couch.evening
        self._names = names
        self._alone_for = 0.0
        self._here = len(evening.roster.here)
        self.is_lobby = is_lobby

    @property
    def is_idle(self) -> bool:
        return True

    def update(self, seconds: float) -> None:
        room = self.ui.couch.room
        is_alone = room and not (room.phones or self._evening.attendance.leader)
        self._alone_for = self._alone_for + seconds if is_alone else 0.0
        before, self._here = self._here, len(self._evening.roster.here)
        if self._here > before:
            self.ui.sound(Cue.CONNECT)

    def back(self) -> None:
        """From the lobby, Back leads to the set-up without phones."""
        if self.is_lobby:
            self._ask_to_dismiss()
        else:
            super().back()

    def prompts(self) -> list[Prompt]:
        return [self.change_mode_prompt(), Prompt(Action.BACK, _("Back"), self.back)]

    def draw(self, canvas: Canvas) -> None:
        if canvas.tall:
            top, code, grid = -545, Box(-170, -350, 300, 300), Box(0, 110, 680, 400)
            words, terms_y, buttons = Box(170, -350, 320, 300), 346, Box(0, 420, 680, 58)
        else:
            width = min(1140, 0.94 * canvas.width)
            top, code = -314, Box(140 - width / 2, -110, 280, 280)
            grid = Box(160, -58, width - 320, 400)
            words, terms_y, buttons = (
                Box(code.x, 200, 290, 170),
                180,
                grid._replace(y=244, height=58),
            )
        heading(canvas, _("Who's playing?"), top)
        self._draw_people(canvas, grid)
        if room := self.ui.couch.room:
            self._draw_code(canvas, code, words, room)
        else:
            button(canvas, code, Choice("phones", _("+ Phones"), self.ui.couch.invite), theme.MENU)
        terms = " · ".join(each.values[each.current] for each in self._evening.options)
        canvas.text(terms, buttons.x, terms_y, theme.LABEL, Ink.QUIET, room=buttons.width)
        button_row(canvas, buttons, self._choices())

    def _choices(self) -> list[Choice]:
        room, choices = self.ui.couch.room, [Choice("start", _("Done"), self.ui.nav.back)]
        if self.is_lobby:
            start = Choice("start", _("Start"), self._start)
            choices = [
                start,
                Choice("change", pgettext("the rules", "Change"), self.opener(Page.LOBBY_TERMS)),
            ]
        elif room:
            choices.append(Choice("stop", _("No Phones"), self._ask_to_dismiss))
        if room and len(room.urls) > 1:
            choices.append(Choice("address", _("Other Address"), room.next_address))
        return choices

    def _draw_code(self, canvas: Canvas, box: Box, words: Box, room: Room) -> None:
        if room.url is None:
            canvas.frame(box, _EMPTY)
            canvas.paragraph(
                translated(room.why_no_code), box._replace(width=box.width - 24), ink=Ink.ALERT
            )
            return
        draw_code(canvas, box, room.url)
        canvas.text(_("Scan to join"), box.x, box.bottom + 26, theme.MENU, room=box.width)
        draw_address(canvas, Box(box.x, box.bottom + 58, box.width + 20, 0), room.url, Ink.QUIET)
        leader = self._evening.attendance.leader
        if self._alone_for >= _ADVICE_AFTER:
            canvas.paragraph(translated(ADVICE), words, theme.SMALL, Ink.O)
        elif leader and self.is_lobby:
            text = _("{name}'s phone can start the game.", name=leader.label)
            canvas.paragraph(text, words, theme.LABEL, Ink.O)

    def _draw_people(self, canvas: Canvas, grid: Box) -> None:
        row = grid._replace(y=grid.top + grid.height / 4 - 3, height=grid.height / 2 - 6)
        boxes = [*row.columns(_ACROSS, 12), *row.below(12).columns(_ACROSS, 12)]
        people = self._evening.people
        asked_for = {c.target for c in self._evening.screen_commands() if c.id is CommandId.ADMIT}
        for number, box in enumerate(boxes[:MAX_PLAYERS], start=1):
            if number <= len(people):
                entrant = people[number - 1]
                self._draw_tile(canvas, box, number, entrant, entrant.player.id in asked_for)
            elif number == len(people) + 1:
                add = self.opener(partial(ask_who_joins, self._evening.roster, self._names))
                ink = plate(canvas, Control("add", box, add))
                canvas.text("+", box.x, box.y - 20, theme.SCORE._replace(glow=0), Ink.QUIET)
                label = Box(box.x, box.bottom - 34, box.width - 12, 54)
                canvas.paragraph(
                    # Translators: under a large +, on the tile that adds a player.
                    _("No phone?") if self.ui.couch.room else _("Player"),
                    label,
                    ink=ink,
                )
            else:
                canvas.frame(box, _EMPTY, alpha=0.5)

    def _draw_tile(
        self, canvas: Canvas, box: Box, number: int, entrant: Entrant, is_asked_for: bool
    ) -> None:
        player = entrant.player
        plate(canvas, Control(f"player {number}", box, partial(self._open_player, entrant)))
        draw_face(canvas, player.face, box.x, box.y - 22, min(120, round(0.68 * box.width)))
        name = Box(box.x, box.bottom - 32, box.width - 12, 0)
        draw_name(canvas, player.label, name, theme.NAME, face_ink(player.face))
        draw_phone(canvas, entrant, box.right - 18, box.top + 22)
        if entrant.is_leader:
            canvas.icon("star", box.left + 20, box.top + 21, 24, Ink.O, glow=5)
        if is_asked_for:
            canvas.text("?", box.right - 18, box.top + 52, theme.MENU, Ink.O)
        if entrant.wins:
            canvas.text(str(entrant.wins), box.left + 20, box.bottom - 74, theme.LABEL)

    def _open_player(self, entrant: Entrant) -> None:
        def commands() -> list[Command]:
            return [each for each in self._evening.screen_commands() if each.target == player.id]

        def labels() -> dict[str, str]:
            return {each.id.value: each.label for each in commands()}

        player, roster = entrant.player, self._evening.roster
        choices = [
            Choice(
                "rename",
                N_("Rename"),
                self.opener(partial(ask_who_plays, roster, player, self._names)),
            ),
            Choice("face", N_("Another Face"), lambda: next_face(roster, roster[player.id])),
            *(Choice(each.id.value, each.label, partial(self._run, each)) for each in commands()),
        ]
        self.ui.nav.open(Ask(player.lazy_label, "", [*choices, dismiss(CANCEL)], labels=labels))

    def _run(self, command: Command) -> None:
        """Looks the command up again, since a phone may have acted while the question was open."""

        def go_ahead() -> None:
            for each in self._evening.screen_commands():
                if each.key == command.key:
                    each.run()

        self.ui.nav.open(confirm_command(command, self._evening.screen_commands, go_ahead))

    def _start(self, has_asked: bool = False) -> None:
        match self._evening.start_command():
            case [start] if start.question and not has_asked:
                again = partial(self._start, has_asked=True)
                self.ui.nav.open(confirm_command(start, self._evening.start_command, again))
            case [start] if request := start.run():
                self.ui.nav.replace(request)
            case _:
                self.ui.sound(Cue.REFUSE)
                self.ui.banners.answer(N_("You need two players. Scan the code, or add a player."))

    def _ask_to_dismiss(self) -> None:
        if any(each.phone for each in self._evening.roster.here):
            text = N_("The phones are disconnected, and must scan a new code to come back.")
            self.ui.nav.open(
                confirm(N_("No more phones?"), text, Choice("yes", N_("No Phones"), self._dismiss))
            )
        else:
            self._dismiss()

    def _dismiss(self) -> None:
        self.ui.couch.dismiss()
        if self.is_lobby:
            self.ui.nav.replace(SetUp(ModeName.LOCAL))
