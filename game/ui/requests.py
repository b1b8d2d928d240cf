"""Where a scene can ask to go. The modes' own requests are beside the modes."""

from collections.abc import Callable, Mapping, Sequence
from enum import Enum, auto
from typing import Protocol

from msgspec import Struct

from game.engine import Round
from game.i18n import N_
from game.match.modes.mode import Command, CommandId, Request
from game.ui.controls import Choice

DISMISS = "dismiss"  # the id of the choice that only closes its dialog
CANCEL = N_("Cancel")

Accept = Callable[[str], object]


class Page(Request, Enum):
    """The screens that take no arguments."""

    TITLE = auto()
    HOW_TO_PLAY = auto()
    LOCAL = auto()
    COMPUTER = auto()
    ONLINE = auto()
    ARCADE = auto()
    PUZZLES = auto()
    RECORDS = auto()
    SETTINGS = auto()
    KEYS = auto()
    SERVER = auto()


class Continue(Request, Struct, frozen=True):
    """The game is read afresh, since another copy may have played on."""

    match_id: str


class ReviewPasted(Request, Struct, frozen=True):
    round: Round


class ShowScore(Request, Struct, frozen=True):
    """The top ten, after a run."""

    score: int
    run: str  # its id


class Ask(Request, Struct, frozen=True):
    """A dialog. Any choice closes it, and then acts. The first has the focus.

    Its words are marked with `N_`, as are those of `EnterText`, and translated when drawn.
    """

    title: str
    text: str
    choices: Sequence[Choice]
    labels: Callable[[], Mapping[str, str]] = dict  # by id, for those that come ready translated
    holds: Callable[[], bool] = lambda: True  # once it doesn't, the dialog closes by itself


class EnterText(Request, Struct, frozen=True):
    """`accept` may return a request for the next screen, or raise `ValueError` with a message."""

    title: str
    text: str
    limit: int
    accept: Accept
    mask: Callable[[str], str] = str  # what to show in place of a text that holds a secret
    suggestions: Sequence[str] = ()  # each is accepted at one press
    instead: Choice | None = None  # one more button, such as Remove


class Navigator(Protocol):
    def open(self, request: Request) -> None:
        """Puts a screen on top."""

    def replace(self, request: Request) -> None:
        """Puts a screen in place of the top one."""

    def back(self) -> None: ...

    def is_over_main_screen(self, scene: object) -> bool:
        """Whether going back from that scene comes to the same as Change Mode."""

    def change_mode(self) -> None:
        """Goes to the main screen, after a question if that would cost the player something."""

    def quit(self) -> None: ...


def dismiss(label: str) -> Choice:
    return Choice(DISMISS, label, lambda: None)


def run_command(
    nav: Navigator,
    command: Command,
    commands: Callable[[], Sequence[Command]],
    go_ahead: Callable[[], object],
) -> None:
    """Any question comes first, and is asked for as long as `commands` has it at the same cost."""
    if not command.question:
        go_ahead()
        return

    def labels() -> dict[str, str]:
        return next(({"yes": each.label} for each in commands() if each.key == command.key), {})

    def holds() -> bool:
        return any((c.key, c.question) == (command.key, command.question) for c in commands())

    refusals = (c for c in commands() if (c.id, c.target) == (CommandId.REFUSE, command.target))
    choices = [dismiss(CANCEL), Choice("yes", command.label, go_ahead)]
    choices += [Choice("no", N_("Refuse"), each.run) for each in refusals]
    nav.open(Ask(*command.question, choices, labels, holds))


def confirm(title: str, text: str, action: Choice, otherwise: str = CANCEL) -> Ask:
    """The harmless answer has the focus."""
    return Ask(title, text, [dismiss(otherwise), action])
