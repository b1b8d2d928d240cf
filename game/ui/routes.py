"""Which scene answers each request, and what it is handed."""

from functools import partial

from game.i18n import N_
from game.match.match import ModeName
from game.match.modes.arcade import ArcadeMode, EndRun, ShowEnding, StageMode
from game.match.modes.computer import ComputerMode
from game.match.modes.lesson import LessonMode
from game.match.modes.mode import Mode, Request
from game.match.modes.requests import Play, ReviewRound, ShowLobby, ShowPlayers
from game.match.recording import SavedGame
from game.match.terms import Terms
from game.net.mode import WaitOnline
from game.storage.scores import qualifies
from game.storage.store import Store
from game.ui.connector import Connector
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
from game.ui.scenes.online.menu import OnlineScene
from game.ui.scenes.online.waiting import WaitingScene
from game.ui.scenes.playing.board import BoardScene
from game.ui.scenes.records.records import RecordsScene
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup.lobby import LobbyScene
from game.ui.scenes.setup.setup import ComputerSetupScene, LobbyTermsScene, LocalSetupScene
from game.ui.scenes.training.puzzles import PuzzleMenuScene
from game.ui.scenes.training.review import ReviewScene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene:
    match request:
        case Ask():
            return Dialog(ui, request)
        case EnterText():
            return EntryScene(ui, request)

        case Continue(match_id) if saved := store.saves.resume(match_id):
            return scene_for(Play(_resumed(saved, ui)), ui, store, connector)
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
        case SetUp() | ShowLobby() if ui.couch.room is None:
            return LocalSetupScene(ui, store)
        case SetUp() | ShowLobby() | ShowPlayers() | Page.LOBBY:
            return LobbyScene(ui, store.players, is_lobby=not isinstance(request, ShowPlayers))
        case Page.LOBBY_TERMS:
            return LobbyTermsScene(ui)

        case Page.ONLINE:
            return OnlineScene(ui, connector)
        case WaitOnline(online):
            return WaitingScene(ui, online, connector)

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
    if saved.couch:
        return ui.couch.resume(saved)
    if saved.level and not saved.arcade:
        return ComputerMode(Terms.of(saved.snapshot), saved.level, ui.context, saved)
    return ArcadeMode(saved.owner, ui.random, saved)
