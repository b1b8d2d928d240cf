"""Which scene answers each request, and what it is handed."""

from collections.abc import Callable

from game.arcade.mode import ArcadeMode, EndRun, ShowEnding, StageMode
from game.i18n import N_
from game.match.modes.mode import Mode, Request
from game.match.modes.requests import ChangeTerms, Play, ReviewRound, ShowPlayers
from game.match.recording import SavedGame
from game.match.terms import Terms
from game.storage.scores import qualifies
from game.table.hosted import HostedTable
from game.table.mode import Showing, TableMode
from game.training.computer import ComputerMode
from game.training.lesson import LessonMode
from game.ui.requests import Ask, Continue, EnterText, Page, ReviewPasted, ShowScore
from game.ui.scenes.arcade.ending import EndingScene
from game.ui.scenes.arcade.initials import InitialsScene
from game.ui.scenes.arcade.introduction import IntroductionScene
from game.ui.scenes.arcade.top_ten import TopTenScene, furthest_stage
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.entry import EntryScene
from game.ui.scenes.menus.keys import KeysScene
from game.ui.scenes.menus.server import ServerScene
from game.ui.scenes.menus.settings import SettingsScene
from game.ui.scenes.playing.board import BoardScene
from game.ui.scenes.records.records import RecordsScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup.connecting import ConnectingScene
from game.ui.scenes.setup.lobby import LobbyScene
from game.ui.scenes.setup.online import OnlineScene
from game.ui.scenes.setup.setup import ComputerSetupScene, LobbyTermsScene, LocalSetupScene
from game.ui.scenes.training.puzzles import PuzzleMenuScene
from game.ui.scenes.training.review import ReviewScene
from game.ui.services import Services

_PAGES: dict[Page, Callable[[Services], Scene]] = {
    Page.LOCAL: LocalSetupScene,
    Page.COMPUTER: ComputerSetupScene,
    Page.ONLINE: OnlineScene,
    Page.ARCADE: TopTenScene,
    Page.PUZZLES: PuzzleMenuScene,
    Page.RECORDS: RecordsScene,
    Page.SETTINGS: SettingsScene,
    Page.KEYS: KeysScene,
    Page.SERVER: ServerScene,
}


def scene_for(request: Request, ui: Services) -> Scene:
    match request:
        case Page.LOCAL if last := ui.tables.with_phones:
            return scene_for(ui.tables.reopen_lobby(last), ui)
        case Page.HOW_TO_PLAY:
            ui.change(tutorial_seen=True)
            return BoardScene(ui, LessonMode())
        case Page():
            return _PAGES[request](ui)
        case Ask():
            return Dialog(ui, request)
        case EnterText():
            return EntryScene(ui, request)
        case ReviewRound() | ReviewPasted():
            return ReviewScene(ui, request)

        case Continue(match_id) if saved := ui.store.saves.resume(match_id):
            return scene_for(Play(_resumed(saved, ui)), ui)
        case Continue():
            ui.banners.answer(N_("That game was finished or deleted in another window."))
            return RecordsScene(ui)

        case Play(TableMode(showing=Showing.CONNECTING) as mode):
            return ConnectingScene(ui, mode)
        case Play(TableMode(showing=Showing.LOBBY) as mode) | ShowPlayers(TableMode() as mode):
            return LobbyScene(ui, mode)
        case ChangeTerms(TableMode(hosted=HostedTable() as table)):
            return LobbyTermsScene(ui, table)

        case Play(StageMode() as arcade) if arcade.needs_introduction:
            return IntroductionScene(ui, arcade, furthest_stage(ui.store, arcade.name))
        case ShowEnding(state, name):
            return EndingScene(ui, state, name)
        case EndRun(state, name) if qualifies(state.score, ui.store.top_ten()):
            return InitialsScene(ui, request)
        case EndRun(state, name):
            ui.store.end_run(state, name)
            return TopTenScene(ui, ShowScore(state.score, state.id))
        case ShowScore():
            return TopTenScene(ui, request)

        case Play():
            return BoardScene(ui, request.mode)
    raise ValueError(f"no screen answers {request!r}")


def _resumed(saved: SavedGame, ui: Services) -> Mode:
    if saved.table:
        return ui.tables.resume(saved.table, saved)
    if saved.level and not saved.arcade:
        return ComputerMode(Terms.of(saved.snapshot), saved.level, ui.context, saved)
    return ArcadeMode(saved.owner, ui.random, saved)
