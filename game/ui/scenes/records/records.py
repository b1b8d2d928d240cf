"""Records: the players and their rivalries, past matches to review, and progress over time."""

from collections.abc import Callable
from functools import partial

from game.ai.rating import RATED_RULES
from game.engine import read_round
from game.i18n import N_, _
from game.match.match import ModeName
from game.match.modes.mode import Request
from game.match.names import MAX_NAME, clean_name, name_key
from game.match.records.records import Records
from game.match.records.rivalries import ScoreCard
from game.match.records.stored_match import StoredMatch
from game.match.records.stored_round import Competitor
from game.match.records.wording import shown_name
from game.storage.store import Store
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText, SetUp, confirm
from game.ui.scenes.pasting import review_pasted
from game.ui.scenes.records.matches import MatchesSheet, MatchSheet
from game.ui.scenes.records.players import PlayerSheet, PlayersSheet
from game.ui.scenes.records.progress import ProgressSheet
from game.ui.scenes.records.sheet import Sheet, body_of
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading
from game.ui.widgets.miniature import draw_miniature

_A_WIN = "2758913675421"
_TABS = {"players": N_("Players"), "matches": N_("Matches"), "progress": N_("Progress")}


class RecordsScene(Scene):
    def __init__(self, ui: Services, store: Store) -> None:
        super().__init__(ui)
        self._store = store
        self._face_of = ui.context.face_of
        self._is_loading = True
        self._tabs: dict[str, Sheet] = {}
        self._tab = "players"
        self._detail: Sheet | None = None  # one player or match, in place of the tabs
        self._opened_from = ""
        self._question: Request | None = None  # to ask once the text entry has closed
        store.history.refresh()
        self.update(0)

    def update(self, seconds: float) -> None:
        if self._is_loading and (records := self._store.history.records):
            self._show(records)
        if question := self._question:
            self._question = None
            self.ui.nav.open(question)

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(Action.PAGE_UP, "", partial(self._turn, -1)),
            Prompt(Action.PAGE_DOWN, "", partial(self._turn, 1)),
            Prompt(Action.PASTE, "", self._paste),
            self.change_mode_prompt(),
            self.back_prompt(),
        ]

    def back(self) -> None:
        if self._detail:
            self.ui.sound(Cue.BACK)
            self._detail = None
            self.set_focus(self._opened_from)
        else:
            super().back()

    def handle(self, intent: Intent) -> None:
        if isinstance(intent, Scroll):
            self._turn(intent.step)
        else:
            super().handle(intent)

    def draw(self, canvas: Canvas) -> None:
        if self._detail:
            self._detail.draw(canvas)
            return
        body = body_of(canvas)
        heading(canvas, _("Records"), body.top - 106)
        if self._is_loading:
            canvas.text(_("Reading your rounds…"), 0, body.y - 30, ink=Ink.QUIET)
        elif self._tabs:
            self._draw_tabs(canvas, Box(0, body.top - 40, body.width, 52))
            self._tabs[self._tab].draw(canvas)
        else:
            self._draw_invitation(canvas)

    def _draw_tabs(self, canvas: Canvas, row: Box) -> None:
        for tab, box in zip(self._tabs, row.columns(len(self._tabs), 12), strict=True):
            button(canvas, box, Choice(tab, _(_TABS[tab]), partial(setattr, self, "_tab", tab)))
            if tab == self._tab:
                canvas.block(Box(box.x, box.bottom - 7, 72, 3), Ink.X)

    def _draw_invitation(self, canvas: Canvas) -> None:
        draw_miniature(canvas, Box(0, -92, 288, 288), read_round(_A_WIN).position)
        canvas.text(_("Who will win the first one?"), 0, 118, theme.HEADLINE._replace(glow=0))
        canvas.text(_("Your matches and rivalries will be kept here."), 0, 168, ink=Ink.QUIET)
        choices = [
            Choice(f"play {mode.value}", label, partial(self.ui.nav.replace, SetUp(mode)))
            for mode, label in (
                (ModeName.LOCAL, _("Play Locally")),
                (ModeName.COMPUTER, _("Play Computer")),
            )
        ]
        button_row(canvas, Box(0, 240, theme.COLUMN, 58), choices)

    def _show(self, records: Records) -> None:
        if records.rounds:
            ratings = {rules: self._store.progress.ratings(rules) for rules in RATED_RULES}
            self._tabs = {
                "players": PlayersSheet(
                    records.ledger, self._face_of, partial(self._open_player, records)
                ),
                "matches": MatchesSheet(records.matches, self._face_of, self._open_match),
                "progress": ProgressSheet(records, ratings),
            }
        self._is_loading, self.focus, self.last_focus = False, None, ""
        self.ui.wake()

    def _open(self, detail: Sheet, focus: str) -> None:
        self._detail, self._opened_from = detail, self.last_focus
        self.set_focus(focus)

    def _open_match(self, match: StoredMatch) -> None:
        self._open(MatchSheet(match, self._face_of, self.ui.nav.open), f"round {len(match.rounds)}")

    def _open_player(self, records: Records, player: Competitor, tally: ScoreCard) -> None:
        name = player.name
        entry = EnterText(N_("Rename"), name, MAX_NAME, partial(self._rename, records, name))
        forget = confirm(
            N_("Forget this player?"),
            N_("{name} leaves Records. The rounds stay, with no name.", name=shown_name(player)),
            Choice("yes", N_("Forget"), self._renamer(name, "")),
            otherwise=N_("Keep"),
        )
        choices = [
            Choice("rename", N_("Rename"), self.opener(entry)),
            Choice("forget", N_("Forget"), self.opener(forget)),
        ]
        self._open(PlayerSheet(records.ledger, player, tally, self._face_of, choices), "rename")

    def _rename(self, records: Records, name: str, text: str) -> None:
        if not (becomes := clean_name(text)):
            raise ValueError(N_("Type a name. To remove this one, go back and choose Forget."))
        others = {
            name_key(each.name) for each, _tally in records.ledger.people() if each.name != name
        }
        if name_key(becomes) in others:
            # Translators: merges two players' results into one.
            join = Choice("yes", N_("Join Them"), self._renamer(name, becomes))
            text = N_(
                "The results of {name} are added to those of {other}, for good.",
                name=shown_name(Competitor(name)),
                other=becomes,
            )
            self._question = confirm(N_("The same player?"), text, join, otherwise=N_("Keep Apart"))
        elif becomes != name:
            self._renamer(name, becomes)()

    def _renamer(self, name: str, becomes: str) -> Callable[[], None]:
        def rename() -> None:
            self._store.rename(name, becomes)
            self._detail, self._tabs, self._is_loading = None, {}, True

        return rename

    def _turn(self, step: int) -> None:
        if sheet := self._detail or self._tabs.get(self._tab):
            sheet.turn(step, self.ui.screen.art.tall)

    def _paste(self) -> None:
        if request := review_pasted(self.ui):
            self.ui.nav.open(request)
