"""Finds the scene that answers a request."""

from game.match.modes.mode import Request
from game.storage.store import Store
from game.ui.requests import Ask, EnterText
from game.ui.scenes.arcade import routes as arcade
from game.ui.scenes.dialog import Dialog
from game.ui.scenes.entry import EntryScene
from game.ui.scenes.menus import routes as menus
from game.ui.scenes.online import routes as online
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.playing import routes as playing
from game.ui.scenes.records import routes as records
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup import routes as setup
from game.ui.scenes.training import routes as training
from game.ui.services import Services

_FOLDERS = (arcade, menus, online, playing, records, setup, training)


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene:
    match request:
        case Ask():
            return Dialog(ui, request)
        case EnterText():
            return EntryScene(ui, request)
    for routes in _FOLDERS:
        scene: Scene | None = routes.scene_for(request, ui, store, connector)
        if scene:
            return scene
    raise ValueError(f"no screen answers {request!r}")
