"""Which scene answers each request, and what it is handed."""

from functools import partial

from game.arcade.mode import ArcadeMode, EndRun, ShowEnding, StageMode
from game.i18n import N_
from game.match.match import ModeName
from game.match.modes.mode import Mode, Request
from game.match.modes.requests import ChangeTerms, Play, ReviewRound, ShowPlayers
from game.match.recording import SavedGame
from game.match.terms import Terms
from game.net.guest import Guest
from game.net.host import Host
from game.storage.scores import qualifies
from game.storage.store import Store
from game.table.hosted import HostedTable
from game.table.mode import Showing, TableMode
from game.training.computer import ComputerMode
from game.training.lesson import LessonMode
from game.ui.requests import Ask, Continue, EnterText, Page, ReviewPasted, SetUp, ShowScore
from game.ui.scenes.arcade.ending import EndingScene
from game.ui.scenes.arcade.initials import InitialsScene
from game.ui.scenes.arcade.introduction import IntroductionScene
from game.ui.scenes.arcade.top_ten import TopTenScene, furthest_stage
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.entry import EntryScene
from game.ui.scenes.menus.keys import KeysScene
from game.ui.scenes.menus.language import LanguageScene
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


def scene_for(request: Request, ui: Services, store: Store) -> Scene:
    match request:
        case Ask():
            return Dialog(ui, request)
        case EnterText():
            return EntryScene(ui, request)

        case Continue(match_id) if saved := store.saves.resume(match_id):
            return scene_for(Play(_resumed(saved, ui)), ui, store)
        case Continue():
            ui.banners.answer(N_("That game was finished or deleted in another window."))
            return RecordsScene(ui, store)
        case Page.SETTINGS:
            return SettingsScene(ui)
        case Page.KEYS:
            return KeysScene(ui)
        case Page.LANGUAGE:
            return LanguageScene(ui)
        case Page.SERVER:
            return ServerScene(ui)
        case Page.RECORDS:
            return RecordsScene(ui, store)

        case SetUp(ModeName.COMPUTER):
            return ComputerSetupScene(ui, store)
        case SetUp() if last := ui.tables.with_phones:
            return scene_for(ui.tables.reopen_lobby(last), ui, store)
        case SetUp():
            return LocalSetupScene(ui, store)
        case Page.ONLINE:
            return OnlineScene(ui)
        case Play(
            TableMode(showing=Showing.CONNECTING, connection=Host() | Guest() as end) as mode
        ):
            return ConnectingScene(ui, mode, end)
        case Play(TableMode(showing=Showing.LOBBY) as mode) | ShowPlayers(TableMode() as mode):
            return LobbyScene(ui, mode, store.players)
        case ChangeTerms(TableMode(hosted=HostedTable() as table)):
            return LobbyTermsScene(ui, table)

        case Page.ARCADE:
            return TopTenScene(ui, store)
        case Play(StageMode() as arcade) if arcade.needs_introduction:
            return IntroductionScene(ui, arcade, furthest_stage(store, arcade.name))
        case ShowEnding(state, name):
            return EndingScene(ui, state, name)
        case EndRun(state, name) if qualifies(state.score, store.top_ten()):
            return InitialsScene(ui, request, partial(store.end_run, state, name))
        case EndRun(state, name):
            store.end_run(state, name)
            return TopTenScene(ui, store, ShowScore(state.score, state.id))
        case ShowScore():
            return TopTenScene(ui, store, request)

        case Page.PUZZLES:
            return PuzzleMenuScene(ui, store.progress)
        case ReviewRound() | ReviewPasted():
            return ReviewScene(ui, request)
        case Page.HOW_TO_PLAY:
            ui.change(tutorial_seen=True)
            return BoardScene(ui, LessonMode())
        case Play():
            return BoardScene(ui, request.mode)
    raise ValueError(f"no screen answers {request!r}")


def _resumed(saved: SavedGame, ui: Services) -> Mode:
    if saved.table:
        return ui.tables.resume(saved.table, saved)
    if saved.level and not saved.arcade:
        return ComputerMode(Terms.of(saved.snapshot), saved.level, ui.context, saved)
    return ArcadeMode(saved.owner, ui.random, saved)
