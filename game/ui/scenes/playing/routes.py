"""The requests that this folder's scenes answer, and what each scene is handed."""

from game.match.modes.lesson import LessonMode
from game.match.modes.mode import Play, Request
from game.storage.store import Store
from game.ui.requests import Page
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.playing.board import BoardScene
from game.ui.scenes.scene import Scene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case Page.HOW_TO_PLAY:
            ui.change(tutorial_seen=True)
            return BoardScene(ui, LessonMode(), store.history)
        case Play(mode):
            return BoardScene(ui, mode, store.history)
    return None
