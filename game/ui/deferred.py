"""All that the title can do without. Importing this imports every other screen and every mode."""

from game.match.events import Listener
from game.match.modes.mode import Mode, Request
from game.net.address import Broker
from game.storage.recorder import Recorder
from game.storage.store import Store
from game.ui.connector import Connector
from game.ui.couch import Couch
from game.ui.routes import scene_for
from game.ui.scenes.scene import Scene
from game.ui.services import Services


class Deferred:
    def __init__(
        self,
        ui: Services,
        store: Store,
        interface: str | None,
        brokers: tuple[Broker, ...],
        announce: Listener,
    ) -> None:
        self.couch = Couch(store, ui.context, interface, announce)
        self.connector = Connector(ui, interface, brokers, announce)
        self._ui = ui
        self._store = store

    def scene_for(self, request: Request) -> Scene:
        return scene_for(request, self._ui, self._store, self.connector)

    def recorder(self, mode: Mode, announce: Listener) -> Recorder | None:
        return mode.seating and Recorder(mode, self._store, announce, mode.resumed)

    def close(self) -> None:
        """The phones and an online opponent are told together, and then waited for."""
        self.couch.close()
        self.connector.close()
        self.couch.wait_closed()
