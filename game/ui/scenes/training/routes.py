"""The requests that this folder's scenes answer, and what each scene is handed."""

from game.match.modes.mode import Request, ReviewRound
from game.storage.store import Store
from game.ui.requests import Page, ReviewPasted
from game.ui.scenes.online.connector import Connector
from game.ui.scenes.scene import Scene
from game.ui.scenes.training.puzzles import PuzzleMenuScene
from game.ui.scenes.training.review import ReviewScene
from game.ui.services import Services


def scene_for(request: Request, ui: Services, store: Store, connector: Connector) -> Scene | None:
    match request:
        case Page.PUZZLES:
            return PuzzleMenuScene(ui, store.progress)
        case ReviewRound() | ReviewPasted():
            return ReviewScene(ui, request)
    return None
