"""The requests that this folder's scenes answer, and what each scene is handed."""

from functools import partial

from game.match.match import ModeName
from game.match.modes.arcade import ArcadeMode, EndRun, ShowEnding
from game.match.modes.mode import Play, Request
from game.storage.store import Store
from game.ui.requests import Page, ShowScore
from game.ui.scenes.arcade.ending import EndingScene
from game.ui.scenes.arcade.initials import InitialsScene
from game.ui.scenes.arcade.introduction import IntroductionScene
from game.ui.scenes.arcade.top_ten import TopTenScene
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case Page.ARCADE:
            return TopTenScene(ui, store.progress.top_ten(), store.saves.get(ModeName.ARCADE))
        case Play(ArcadeMode() as mode) if mode.needs_introduction:  # asked before the board is
            return IntroductionScene(ui, mode)
        case ShowEnding(state):
            return EndingScene(ui, state)
        case EndRun(state) if store.progress.qualifies(state.score):
            return InitialsScene(ui, state.score, partial(store.end_run, state))
        case EndRun(state):
            store.end_run(state)
            return scene_for(ShowScore(state.score), ui, store, connector)
        case ShowScore():
            return TopTenScene(ui, store.progress.top_ten(), last=request)
    return None
