"""The requests that this folder's scenes answer, and what each scene is handed."""

from game.match.modes.mode import Request
from game.storage.store import Store
from game.ui.requests import Page
from game.ui.scenes.menus.keys import KeysScene
from game.ui.scenes.menus.server import ServerScene
from game.ui.scenes.menus.settings import SettingsScene
from game.ui.scenes.menus.title import TitleScene
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case Page.TITLE:
            return TitleScene(ui, store.saves)
        case Page.SETTINGS:
            return SettingsScene(ui)
        case Page.KEYS:
            return KeysScene(ui)
        case Page.SERVER:
            return ServerScene(ui)
    return None
