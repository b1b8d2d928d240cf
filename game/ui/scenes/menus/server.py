"""Names the broker for play over the internet. A user name or password is never shown."""

import re
from dataclasses import replace
from functools import partial
from typing import Any
from urllib.parse import quote

from game.i18n import N_, _, pgettext
from game.net.address import AddressError, Broker, parse_broker
from game.ui import theme
from game.ui.controls import Choice
from game.ui.geometry import Box
from game.ui.render.canvas import Canvas
from game.ui.requests import EnterText
from game.ui.scenes.scene import Scene
from game.ui.theme import Ink
from game.ui.widgets.buttons import button, heading, link_row

_LIMIT = 300
_ABOUT = N_(
    "Players in different homes meet at public servers, or at an MQTT server of your own. To use"
    " your own, everyone types its address here, and then its login if it has one."
)


def _dots(text: str) -> str:
    return "•" * len(text)


def without_login(url: str) -> str:
    """Hides a login, and what follows a colon if it is no port: a password being typed."""
    url = re.sub(r"(?s)(^|(?<=://))(?!.*://).*(?=@)", lambda found: _dots(found[0]), url)
    return re.sub(r"(?<=://)[^@\[]*:(?!\d*(/|$))[^@]*$", lambda found: _dots(found[0]), url)


def _url(broker: Broker) -> str:
    login = quote(broker.user or "", safe="")
    if login and broker.password:
        login += ":" + quote(broker.password, safe="")
    return str(broker).replace("://", f"://{login}@" if login else "://") + broker.path


class ServerScene(Scene):
    def draw(self, canvas: Canvas) -> None:
        heading(canvas, _("Server"), -240)
        canvas.paragraph(_(_ABOUT), Box(0, -160, theme.COLUMN, 92), ink=Ink.QUIET)
        box, broker = Box(0, -64, theme.COLUMN, 54), self._broker()
        if broker:
            address = str(broker)
        elif self.ui.settings.broker:
            address = pgettext("server address", "Unreadable")
        else:
            address = pgettext("server address", "Public servers")
        edit = partial(self._edit_address, broker)
        link_row(canvas, box, Choice("address", _("Address"), edit), address)
        if broker:
            box = box.below(10)
            self._draw_secret(canvas, box, broker, "user", N_("User name"))
            if broker.user:
                box = box.below(10)
                self._draw_secret(canvas, box, broker, "password", N_("Password"))
        if self.ui.settings.broker:
            place = Box(0, box.bottom + 56, 400, 54)
            forget = partial(self.ui.change, broker="")
            button(canvas, place, Choice("public", _("Use the Public Servers"), forget))

    def _broker(self) -> Broker | None:
        try:
            return parse_broker(self.ui.settings.broker)
        except AddressError:
            return None

    def _draw_secret(self, canvas: Canvas, box: Box, broker: Broker, part: str, label: str) -> None:
        def accept(text: str) -> None:
            changes: dict[str, Any] = {part: text.strip() if part == "user" else text}
            self.ui.change(broker=_url(replace(broker, **changes)))

        secret = getattr(broker, part) or ""
        # Translators: whether a user name or a password has been entered.
        state = pgettext("login", "Set") if secret else pgettext("login", "None")
        edit = self.opener(EnterText(label, secret, _LIMIT, accept, _dots))
        link_row(canvas, box, Choice(part, _(label), edit), state)

    def _edit_address(self, old: Broker | None) -> None:
        def accept(text: str) -> None:
            new = parse_broker(text) if text.strip() else None
            if new and old and not new.user and new.host == old.host:  # a login is for one server
                new = replace(new, user=old.user, password=old.password)
            self.ui.change(broker=_url(new) if new else "")

        text = f"{old}{old.path}" if old else ""
        self.ui.nav.open(EnterText(N_("Server address"), text, _LIMIT, accept, without_login))
