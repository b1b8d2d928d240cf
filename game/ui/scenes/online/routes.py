"""The requests that this folder's scenes answer, and what each scene is handed."""

from game.match.modes.mode import Request
from game.net.mode import Wait
from game.storage.store import Store
from game.ui.requests import Page
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.online.lobby import LobbyScene
from game.ui.scenes.online.waiting import WaitingScene
from game.ui.scenes.scene import Scene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case Page.LOBBY:
            return LobbyScene(ui, connector)
        case Wait(mode):
            return WaitingScene(ui, mode, connector)
    return None
