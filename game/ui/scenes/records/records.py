"""Records: the players and their rivalries, past matches to review, and progress over time."""

from functools import partial

from game.engine import Side, read_round
from game.i18n import N_, _
from game.match.names import MAX_NAME, clean_name
from game.match.recording import SavedGame
from game.match.records import Competitor, ScoreCard
from game.storage.records import StoredMatch
from game.ui import theme
from game.ui.audio.cues import Cue
from game.ui.controls import Choice, Prompt
from game.ui.geometry import Box
from game.ui.input.intents import Action, Intent, Scroll
from game.ui.render.canvas import Canvas
from game.ui.requests import Ask, EnterText, Page, confirm
from game.ui.scenes.owner import draw_heading
from game.ui.scenes.pasting import review_pasted
from game.ui.scenes.records.matches import MatchesSheet, MatchSheet
from game.ui.scenes.records.players import PlayerSheet, PlayersSheet
from game.ui.scenes.records.progress import ProgressSheet
from game.ui.scenes.records.sheet import Sheet, body_of
from game.ui.scenes.records.unfinished import UnfinishedSheet
from game.ui.scenes.scene import Scene
from game.ui.services import Services
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, button_row, heading
from game.ui.widgets.miniature import draw_miniature

_A_WIN = "2758913675421"
_TABS = {
    "players": N_("Players"),
    "matches": N_("Matches"),
    # Translators: a tab of Records, with the games that can be continued. About 12 letters.
    "unfinished": N_("Unfinished"),
    "progress": N_("Progress"),
}


class RecordsScene(Scene):
    def __init__(self, ui: Services) -> None:
        super().__init__(ui)
        self._store, self._records = ui.store, ui.store.records
        self._is_outdated = False  # a change is still being saved
        self._tabs: list[str] = []
        self._tab, self._sheet = "players", Sheet()
        self._detail: Sheet | None = None  # one player or match, in place of the tabs
        self._opened_from = ""
        self._load()

    def enter(self) -> None:
        if self._tab == "progress":  # which may be another player's now
            self._show_tab(self._tab)

    @property
    def is_idle(self) -> bool:
        return not self._is_outdated

    @property
    def allows_late_pictures(self) -> bool:
        """A page brings many new pictures, which arrive over a few frames."""
        return True

    def default_focus(self) -> str:
        return self._tab if self._tabs else self.last_focus

    def update(self, seconds: float) -> None:
        if self._is_outdated and not self._store.is_busy:
            self._load()

    def prompts(self) -> list[Prompt]:
        return [
            Prompt(Action.PAGE_UP, "", partial(self._turn, -1)),
            Prompt(Action.PAGE_DOWN, "", partial(self._turn, 1)),
            Prompt(Action.PASTE, "", self._paste),
            self.change_mode_prompt(),
            Prompt(Action.BACK, _("Back"), self.back) if self._detail else self.back_prompt(),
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
        if self._tab == "progress":
            draw_heading(canvas, _("Records"), body.top - 106, self._owner, self.ui)
        else:
            heading(canvas, _("Records"), body.top - 106)
        if self._tabs:
            self._draw_tabs(canvas, Box(0, body.top - 40, body.width, 52))
        if self._is_outdated:
            canvas.text(_("Saving…"), 0, body.y - 30, ink=Ink.QUIET)
        elif self._tabs:
            self._sheet.draw(canvas)
        else:
            self._draw_invitation(canvas)

    def _draw_tabs(self, canvas: Canvas, row: Box) -> None:
        for tab, box in zip(self._tabs, row.columns(len(self._tabs), 12), strict=True):
            button(canvas, box, Choice(tab, _(_TABS[tab]), partial(self._show_tab, tab)))
            if tab == self._tab:
                canvas.block(Box(box.x, box.bottom - 7, 72, 3), Ink.X)

    def _draw_invitation(self, canvas: Canvas) -> None:
        draw_miniature(canvas, Box(0, -92, 288, 288), read_round(_A_WIN).position)
        canvas.text(_("Who will win the first one?"), 0, 118, theme.HEADLINE._replace(glow=0))
        canvas.text(_("Your matches and rivalries will be kept here."), 0, 168, ink=Ink.QUIET)
        go_to = self.ui.nav.replace
        choices = [
            Choice("play local", _("Play Locally"), partial(go_to, Page.LOCAL)),
            Choice("play computer", _("Play Computer"), partial(go_to, Page.COMPUTER)),
        ]
        button_row(canvas, Box(0, 240, theme.COLUMN, 58), choices)

    def _load(self) -> None:
        has_matches, has_saves = self._records.count_matches(), self._store.saves.count()
        self._tabs = [tab for tab in _TABS if (has_saves if tab == "unfinished" else has_matches)]
        if self._tabs:
            self._show_tab(self._tab if self._tab in self._tabs else self._tabs[0])
        self._is_outdated = False
        self.ui.wake()

    def _show_tab(self, tab: str) -> None:
        self._tab = tab
        if tab == "players":
            self._sheet = PlayersSheet(self._records, self._open_player)
        elif tab == "matches":
            self._sheet = MatchesSheet(self._records, self._open_match)
        elif tab == "unfinished":
            self._sheet = UnfinishedSheet(self.ui, self._ask_to_delete)
        else:
            self._owner = self.ui.context.owner(Side.X)
            self._sheet = ProgressSheet(self._store, Competitor.called(self.ui.settings.x_name))

    def _open(self, detail: Sheet, focus: str) -> None:
        self._detail, self._opened_from = detail, self.last_focus
        self.set_focus(focus)

    def _open_match(self, match: StoredMatch) -> None:
        rounds = self._records.rounds_of(match)
        self._open(MatchSheet(match, rounds, self.ui.nav.open), f"round {len(rounds)}")

    def _open_player(self, player: Competitor, tally: ScoreCard) -> None:
        entry = EnterText(N_("Rename"), player.name, MAX_NAME, partial(self._ask_to_rename, player))
        text = N_("{name} is erased. Their rounds stay, with no name.", name=player.label)
        if self._store.old_files():
            text = N_(
                "{name} is erased, and the old files in the data folder are deleted."
                " Their rounds stay, with no name.",
                name=player.label,
            )
        erase = Choice("yes", N_("Forget"), partial(self._rename, player, ""))
        forget = confirm(N_("Forget this player?"), text, erase, otherwise=N_("Keep"))
        choices = [
            Choice("rename", N_("Rename"), self.opener(entry)),
            Choice("forget", N_("Forget"), self.opener(forget)),
        ]
        self._open(PlayerSheet(self._records, player, tally, choices), "rename")

    def _ask_to_rename(self, player: Competitor, text: str) -> Ask | None:
        if not (becomes := clean_name(text)):
            raise ValueError(N_("Type a name. To remove this one, go back and choose Forget."))
        other = Competitor.called(becomes)
        if other.key != player.key and self._records.card_of(other):
            # Translators: a button that merges two players' results into one.
            merge = Choice("yes", N_("Merge"), partial(self._rename, player, becomes))
            text = N_(
                "The results of {name} are added to those of {other}, for good.",
                name=player.label,
                other=other.label,
            )
            return confirm(N_("The same player?"), text, merge, otherwise=N_("Keep Apart"))
        if becomes != player.name:
            self._rename(player, becomes)
        return None

    def _rename(self, player: Competitor, becomes: str) -> None:
        """An empty name forgets them."""
        if becomes:
            self._store.rename(player.recorded_name, becomes)
        else:
            self._store.forget(player.recorded_name)
        self.ui.tables.forget_last()
        self._detail, self._is_outdated = None, True

    def _ask_to_delete(self, saved: SavedGame) -> None:
        def delete() -> None:
            self._store.saves.delete(saved.snapshot.id)
            self._is_outdated = True

        text = N_("It can't be continued after that. Its finished rounds stay in Records.")
        choice = Choice("yes", N_("Delete"), delete)
        self.ui.nav.open(confirm(N_("Delete this game?"), text, choice, otherwise=N_("Keep")))

    def _turn(self, step: int) -> None:
        (self._detail or self._sheet).turn(step, self.ui.screen.art.tall)

    def _paste(self) -> None:
        if request := review_pasted(self.ui):
            self.ui.nav.open(request)
