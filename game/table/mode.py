"""A table as a big screen shows it and the recorder keeps it: the host's, or another copy's."""

from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import NamedTuple, Protocol

from game.engine import Side
from game.i18n import N_, _, language, ngettext, translated
from game.match import wording
from game.match.events import Event, RoundStarted
from game.match.match import ModeName, Refusal, Refused
from game.match.modes.assists import Assists
from game.match.modes.mode import (
    Alert,
    Command,
    CommandId,
    Context,
    Mode,
    News,
    Place,
    Question,
    Request,
)
from game.match.modes.requests import CopyText, Leave, Play, Resume, ShowPlayers, review_command
from game.match.modes.standard import NO_ADVICE, greeted
from game.match.modes.view import Tone, View
from game.match.names import MIN_PLAYERS
from game.match.party import PartyFormat
from game.match.party.state import Stage, TableState
from game.match.recording import SavedGame, Seating
from game.match.roster import Device, Role
from game.table import sentences
from game.table.commands import commands
from game.table.hosted import HostedTable
from game.table.mirror import OWN
from game.table.record import seating_of
from game.table.table import SCREEN, Presence, Table
from game.table.view import table_view

_UNDO = Question(N_("Undo?"), N_("The last move is taken back, if both players agree."))
_HELPER = (CommandId.HELPER_ON, CommandId.HELPER_OFF)  # never the button that Enter presses
_GIVE_UP_WAITING = Question(N_("Leave the game?"), N_("If you stay, you rejoin by yourself."))


class Connection(Protocol):
    """What joins this copy of the game to the table's other devices."""

    @property
    def game_id(self) -> str: ...
    @property
    def url(self) -> str | None:
        """Of the page for phones."""

    @property
    def has_mail(self) -> bool: ...
    @property
    def is_seated(self) -> bool: ...
    @property
    def is_over(self) -> bool:
        """The host has closed the table for good."""

    @property
    def failure(self) -> object: ...
    @property
    def trouble(self) -> str:
        """Why the table is out of reach, if it is. Still to be translated."""

    def update(self, seconds: float, is_covered: bool) -> Sequence[Request]: ...

    def close(self) -> None: ...


def copy_id(connection: Connection) -> CopyText:
    return CopyText(connection.game_id, N_("The Game ID is copied."))


class Showing(Enum):
    CONNECTING = auto()  # also what has gone wrong
    LOBBY = auto()
    BOARD = auto()


class _Shown(NamedTuple):
    presence: Presence = Presence()
    applicants: tuple[str, ...] = ()
    trouble: str = ""
    urgency: int = 0  # rises as the table waits for this screen's Ready


class TableMode(Mode):
    def __init__(self, table: Table, context: Context, resumed: SavedGame | None = None) -> None:
        self.table = table
        self.match = table.match
        self.player: Side | None = None
        self.resumed = resumed
        self.connection: Connection | None = None
        self.hosted = table if isinstance(table, HostedTable) else None
        self.key = SCREEN if self.hosted else OWN
        self._context = context
        self._assists = Assists(self.hosted.timekeeper.referee) if self.hosted else None
        self._told: TableState | None = None  # the state of which the screen has had the news
        self._shown = _Shown()
        self._offered: list[Command] = []
        self._offered_at: object = None
        self._has_started = False
        self._news: list[News | Request] = []
        self.match.listen(self._hear)

    @property
    def realtime(self) -> bool:
        return self.table.is_online or self.key == OWN

    @property
    def has_mail(self) -> bool:
        return self.connection is not None and self.connection.has_mail

    @property
    def code_url(self) -> str | None:
        return self.connection.url if self.connection else None

    @property
    def showing(self) -> Showing:
        connection, stage = self.connection, self.table.state.stage
        if connection and self.realtime:
            is_cut_off = connection.trouble if stage is Stage.LOBBY else connection.is_over
            is_out = connection.failure or not connection.is_seated
            if is_out or (is_cut_off and stage is not Stage.PODIUM):
                return Showing.CONNECTING
        is_in_lobby = stage is Stage.LOBBY and (connection or self._has_started)
        return Showing.LOBBY if is_in_lobby else Showing.BOARD

    @property
    def seating(self) -> Seating:
        return seating_of(self.table, self.key)

    def saved(self) -> SavedGame | None:
        """A game that other devices can join is kept from its start, so that they can come back."""
        table, state = self.table, self.table.state
        is_running = self.key == SCREEN and state.stage in (Stage.CALL_UP, Stage.ROUND)
        if not (is_running and (table.has_begun or state.address)):
            return None
        mode = ModeName.ONLINE if table.is_online else ModeName.LOCAL
        return SavedGame(mode, self.match.snapshot(), table=state)

    def start(self) -> None:
        """A table that no other device can join has no lobby."""
        self._has_started = True
        if self.resumed:
            self.match.restore(self.match.snapshot())  # now that it has its listeners
        elif self.hosted and not self.connection:
            self.hosted.start()

    def close(self) -> None:
        if self.connection:
            self.connection.close()

    def choose(self, cell: int) -> None:
        if self._trouble:
            raise Refused(Refusal.NO_CONNECTION)
        self.table.choose(self.key, cell)

    def update(self, seconds: float) -> list[News | Request]:
        news = self._advance(seconds, is_covered=False)
        if self._assists:
            self._assists.update()
        return news if self.showing is Showing.BOARD else [*news, Play(self)]

    def update_behind(self, seconds: float) -> list[News | Request]:
        return self._advance(seconds, is_covered=True)

    def view(self) -> View:
        table, connection = self.table, self.connection
        view = table_view(table, self.key, self._assists.advice() if self._assists else NO_ADVICE)
        if table.state.stage is Stage.LOBBY:
            return view
        view = greeted(view, self.match, self.seating, self._context.who_leads)
        view = replace(view, leave_warning=self._leave_warning(view))
        if connection and self.realtime:
            view = replace(view, captions=(self._terms(view), self._caption(connection)))
        if not (trouble := translated(self._trouble)):
            return view
        result = view.result and view.result._replace(news=view.result.news or trouble)
        view = replace(view.saying(trouble), result=result, my_turn=False, awaited=False, aside="")
        view = replace(view, is_called=False, party=view.party and view.party._replace(question=""))
        # Translators: a headline, while the game waits for its host.
        return view if self.match.result else replace(view, headline=_("Waiting"), tone=Tone.ALERT)

    def commands(self) -> list[Command]:
        table, match = self.table, self.match
        if self._trouble:
            is_over = table.state.stage is Stage.PODIUM
            question = None if is_over else _GIVE_UP_WAITING
            return [Command(CommandId.DONE, _("Leave"), Leave, question=question), *self._review()]
        offered = self._arranged(self._tables_commands())
        first = [c for c in offered[:1] if c.place is Place.BUTTON and c.id not in _HELPER]
        offered = [*first, *self._review(), *offered[len(first) :], *self._undo_and_hints()]
        has_helper = any(each.sight is not None for each in table.roster.players)
        if table.state.is_party or self.connection or has_helper:
            is_break = match.result and (table.state.is_party or not self.realtime)
            is_listed = is_break or (self.hosted and table.presence.behind)  # it has the code
            place = (Place.STRIP if is_listed else Place.KEY) | Place.MENU
            offered.append(
                Command(CommandId.PLAYERS, _("Players"), partial(ShowPlayers, self), place)
            )
        if (connection := self.connection) and self.hosted and table.is_waiting:
            offered.append(Command(CommandId.COPY, _("Copy ID"), partial(copy_id, connection)))
        return offered

    def _tables_commands(self) -> list[Command]:
        """A full table has dozens, and every frame asks, so they are kept until it changes."""
        table = self.table
        now = table.state, table.presence, tuple(table.applicants.items()), language()
        if now != self._offered_at:
            self._offered_at, self._offered = now, commands(table, self.key)
        return self._offered

    def _arranged(self, offered: list[Command]) -> list[Command]:
        """A table's commands, where a big screen has them."""
        table, is_over = self.table, self.table.state.stage is Stage.PODIUM
        if any(each.id is CommandId.KEEP for each in offered):  # Enter must not wipe the score
            return [each for each in offered if each.id is not CommandId.READY]
        winless = [id_ for id_, wins in table.format.standings if not wins] if is_over else []
        taken = [c for c in offered if c.id is CommandId.HELPER_OFF and c.target in winless]
        arranged = []
        for each in offered:
            if [each] == taken and not table.outmatched:  # the offer stays, to show it was taken
                label = _("Helper for {name}", name=table.roster[each.target].label)
                each = each._replace(label=label, place=Place.BUTTON, is_done=True)
            elif each.id is CommandId.GUESS or (each.id is CommandId.PARTY and table.called):
                each = each._replace(place=Place.BUTTON)
            elif each.id is CommandId.ADMIT and is_over:  # the podium has buttons enough
                each = each._replace(place=Place.STRIP | Place.MENU)
            arranged.append(each)
        return arranged

    @property
    def _trouble(self) -> str:
        return self.connection.trouble if self.connection else ""

    def _review(self) -> list[Command]:
        table, last = self.table, self.match.rounds[-1:]
        if not last or (self.match.result is None and (self.connection or table.state.is_party)):
            return []
        players = (table.roster[id_] for id_ in last[0].players)
        review = review_command(self.match, players, self.player)
        is_crowded = table.state.is_party
        if table.state.stage is Stage.PODIUM:  # where a guest has no other harmless button
            is_crowded = table.is_in_charge(self.key) and (is_crowded or table.presence.is_open)
        return [review._replace(place=Place.STRIP) if is_crowded else review]

    def _undo_and_hints(self) -> list[Command]:
        """There are none in Play Online, or while anyone plays from another copy."""
        table, state, assists = self.table, self.table.state, self._assists
        if not (assists and (table.is_in_play or state.before)) or table.is_online:
            return []
        if any(table.roster[id_].device is Device.COPY for id_ in table.format.players):
            return []
        undo, *hints = assists.commands()
        if self.match.result and (state.is_party or self.connection):
            undo = undo._replace(place=Place.KEY | Place.MENU)
        if state.is_party:
            return [undo._replace(question=_UNDO) if assists.can_undo else undo]
        return [undo] if self.match.first_to else [undo, *hints]

    def _leave_warning(self, view: View) -> str:
        table = self.table
        if self.key == OWN:
            return "" if self._trouble else view.leave_warning
        if table.is_online and table.can_be_continued:
            return N_("The game stops for everyone, until you continue it.")
        return view.leave_warning

    def _terms(self, view: View) -> str:
        """Both of the usual captions in one, as far as there is room."""
        is_queue = self.table.state.party is PartyFormat.STAYS_ON and self.table.state.is_party
        name = wording.rules_name(self.match.rules) if is_queue or self.match.assisted else ""
        return f"{name or view.captions[0]} · {view.captions[1]}"

    def _caption(self, connection: Connection) -> str:
        table, game_id = self.table, connection.game_id
        count = len(table.roster.here) - MIN_PLAYERS
        if table.state.is_party or count <= 0:
            return _("Game ID {game_id}", game_id=game_id)
        # Translators: above a card: about 24 letters. The count is of spectators.
        return ngettext(
            "ID {game_id} · {count} watching",
            "ID {game_id} · {count} watching",
            count,
            game_id=game_id,
        )

    # News

    def _advance(self, seconds: float, is_covered: bool) -> list[News | Request]:
        table, connection = self.table, self.connection
        if connection:
            asked = connection.update(seconds, is_covered)
            self._news += [News(urgent=True) for each in asked if isinstance(each, Resume)]
        elif self.hosted:
            self.hosted.update(seconds, {}, is_covered)
        if self._told is not table.state:
            self._tell_of_people()
        self._tell_of_the_rest()
        news, self._news = self._news, []
        return news

    def _tell_of_people(self) -> None:
        table, state, before = self.table, self.table.state, self._told
        self._told = state if state.everyone else None
        is_break = before and before.stage is state.stage is Stage.CALL_UP
        if (
            before
            and is_break
            and before.restart
            and not state.restart
            and state.match == before.match
        ):
            self._news.append(News(N_("The score is kept."), on_board=True))
        if before is None or (before.everyone, before.ousted) == (state.everyone, state.ousted):
            return
        was_here = {each.id: each for each in before.everyone if each.role is not Role.GONE}
        here, on_board = (
            {each.id: each for each in table.roster.here},
            state.stage is not Stage.PODIUM,
        )
        if state.ousted and state.ousted != before.ousted:
            if state.ousted.is_removal:
                was_here.pop(state.ousted.player, None)
            self._news.append(News(sentences.ousted(table, state.ousted), on_board=on_board))
        for id_ in was_here.keys() - here.keys():
            text = N_("{name} has left.", name=was_here[id_].lazy_label)
            self._news.append(News(text, Alert.DISCONNECTED, on_board=on_board))
        for id_ in here.keys() - was_here.keys():
            text = N_("{name} has joined.", name=here[id_].lazy_label)
            self._news.append(News(text, Alert.CONNECTED, on_board=state.is_party or len(here) > 2))

    def _tell_of_the_rest(self) -> None:
        """Anything that the screen shows and that is no event of the match."""
        table = self.table
        state, viewer, urgency = table.state, table.viewer(self.key), 0
        if self.realtime and viewer and viewer in table.unready:
            urgency = state.is_party + bool(state.ready) + (viewer.id in table.presence.overdue)
        now = _Shown(table.presence, tuple(table.applicants), self._trouble, urgency)
        before, self._shown = self._shown, now
        if now == before:
            return
        self._news.append(News())
        if now.trouble != before.trouble:
            self._news.append(
                News(now.trouble, Alert.DISCONNECTED if now.trouble else Alert.CONNECTED)
            )
        if now.urgency > before.urgency:
            self._news.append(News(N_("The next round is waiting for you."), Alert.OFFER))
        if set(now.applicants) - set(before.applicants):
            self._news.append(News(N_("Someone asks to be let in."), Alert.OFFER))

    def _hear(self, event: Event) -> None:
        table = self.table
        self.player = table.side_of(table.viewer(self.key))
        if isinstance(event, RoundStarted) and self.realtime and self.player:
            on_the_clock = bool(table.presence.turn_seconds)
            self._news.append(News(N_("The next online round has begun."), urgent=on_the_clock))
