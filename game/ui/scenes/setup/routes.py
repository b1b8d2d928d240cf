"""The requests that this folder's scenes answer, and what each scene is handed."""

from game.match.modes.mode import Request
from game.match.modes.party import ShowStandings
from game.storage.store import Store
from game.ui.requests import Page, SetUp
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.scenes.setup.invitation import InvitationScene
from game.ui.scenes.setup.setup import SetupScene
from game.ui.scenes.setup.standings import StandingsScene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case SetUp(mode):
            saved = [game for game in store.saves.games() if game.mode is mode]
            return SetupScene(ui, mode, saved, store.names)
        case ShowStandings(party):
            return StandingsScene(ui, party, store.names)
        case Page.PHONES:
            return InvitationScene(ui)
    return None
