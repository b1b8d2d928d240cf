"""The people on the couch, from the lobby through one match after another.

A phone is known here by the hash of its token. It holds one player, or asks for one that another
phone holds.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import partial
from math import ceil
from typing import Any

import msgspec

from game.i18n import N_, _
from game.match import options, wording
from game.match.couch.commands import phone_commands, skips
from game.match.couch.mode import CouchMode
from game.match.couch.play import CouchPlay, first_state
from game.match.couch.view import couch_view, entrant
from game.match.events import Event
from game.match.faces import Face
from game.match.match import Refusal, Refused
from game.match.modes.mode import Command, CommandId, Context, Place, Question
from game.match.modes.requests import Play, Resume
from game.match.modes.view import Entrant, LobbyView, Tone, View
from game.match.names import MIN_PLAYERS, chosen, clean_name
from game.match.party import PartyFormat
from game.match.party.attendance import Attendance
from game.match.party.state import RoomAddress
from game.match.recording import SavedGame
from game.match.roster import Joined, Left, Player, Roster
from game.match.terms import Terms


class Evening:
    def __init__(
        self, roster: Roster, terms: Terms, format_: PartyFormat, context: Context
    ) -> None:
        self.roster = roster
        self.terms = terms
        self.format = format_
        self.attendance = Attendance(roster)
        self.room: RoomAddress | None = None
        self.is_attended = True  # the big screen shows the lobby or the match, and nothing over it
        self.start_question: Callable[[], Question | None] = lambda: None
        self.news: list[Callable[[], str]] = []  # for the big screen to word, show and clear
        self.removed: dict[str, Player | None] = {}  # by phone: who did it, if not the big screen
        self.replaced: set[str] = set()  # the phones whose player was handed to another
        self._context = context
        self._mode: CouchMode | None = None
        self._applicants: dict[str, str] = {}  # the player that each phone asks for
        roster.listen(self._hear)

    @property
    def mode(self) -> CouchMode | None:
        """None in the lobby."""
        return self._mode if self._mode and not self._mode.is_closed else None

    @property
    def people(self) -> tuple[Entrant, ...]:
        if self.mode:
            return tuple(entrant(self.mode.play, player) for player in self.roster.players)
        leader, is_away = self.attendance.leader, self.attendance.is_away
        return tuple(
            Entrant(each, 0, each == leader, is_away(each)) for each in self.roster.players
        )

    @property
    def options(self) -> list[options.Option]:
        party, length = options.main_options(self.terms, self.format)
        return [party, options.rules_option(self.terms.rules), length]

    @property
    def revision(self) -> object:
        """Changes whenever time, or anything done on the big screen, changes what a phone sees."""
        away = tuple(map(self.attendance.is_away, self.roster.here))
        lobby = tuple(self.roster.here), away, self.attendance.leader, self.terms, self.format
        if self.mode is None:
            return lobby, self.is_attended, tuple(self._applicants)
        play, referee = self.mode.play, self.mode.play.referee
        board = play.match.boards, play.match.changes, play.match.result, referee.recap.round
        timed = ceil(referee.clock_left or 0), tuple(play.overdue)
        return lobby, self.is_attended, tuple(self._applicants), play.state, board, timed

    def update(self, seconds: float, connected: Mapping[str, float]) -> None:
        """`connected` has each phone that is, with the seconds since it was last heard from."""
        self.attendance.update(seconds, connected)
        self._applicants = {
            phone: id_
            for phone, id_ in self._applicants.items()
            if phone in connected and self.attendance.is_away(self.roster[id_])
        }

    # The lobby

    def change(self, **changes: Any) -> None:
        """Takes new values by the names of their options."""
        if party := changes.pop("party", None):
            changes["first_to"] = options.length_for(party, self.format, self.terms.first_to)
            self.format = party
        self.terms = replace(self.terms, **changes)

    def start(self) -> CouchMode:
        order = [player.id for player in self.roster.players]
        state = first_state(self.roster, order, self.terms, self.format, self.room)
        self._mode = CouchMode(
            CouchPlay(self.terms, state, self.roster, self.attendance, self._context)
        )
        return self._mode

    def resume(self, saved: SavedGame) -> CouchMode:
        """The roster must have everyone who is in the saved match."""
        assert saved.couch
        self.terms, self.format = Terms.of(saved.snapshot), saved.couch.format
        state = msgspec.structs.replace(saved.couch, room=self.room or saved.couch.room)
        play = CouchPlay(self.terms, state, self.roster, self.attendance, self._context)
        self._mode = CouchMode(play, saved)
        return self._mode

    def invite(self, room: RoomAddress | None) -> None:
        """Phones can join at this address. With none, the players carry on without theirs."""
        self.room = room
        for player in self.roster.here if room is None else ():
            if player not in self.roster.players:
                self.roster.leave(player.id)
            elif player.phone:
                self.roster.hand_over(player.id, "")
        if self.mode:
            self.mode.play.invite(room)

    # Coming and going

    def is_known(self, phone: str) -> bool:
        return phone in self._applicants or self.roster.holding(phone) is not None

    def arrive(self, phone: str, text: str, face: Face | None) -> str:
        """Or changes the name and face of one who is here. Returns anything to tell them.

        Raises `ValueError`, with a message for them.
        """
        roster, name = self.roster, chosen(clean_name(text))
        self.removed.pop(phone, None)
        self.replaced.discard(phone)
        listed = roster.named(clean_name(text))
        if player := roster.holding(phone):
            if listed != player:
                roster.rename(player.id, name)
        elif listed and not listed.phone:
            roster.hand_over((player := listed).id, phone)
            face = None
        elif listed and name and self.attendance.is_away(listed):
            self._applicants[phone] = listed.id
            self.news.append(
                # Translators: Players is the button of that name.
                lambda: _("A new phone asks to be {name}. See Players to agree.", name=listed.label)
            )
        elif listed and name:
            second = roster.join(roster.free_name(name), face, phone).label
            return N_("{name} is here already, so you are {new_name}.", name=name, new_name=second)
        else:
            roster.join(name, face, phone)
        if player and face and face is not roster[player.id].face:
            roster.change_face(player.id, face)
        return ""

    def leave(self, phone: str) -> None:
        self._applicants.pop(phone, None)
        if player := self.roster.holding(phone):
            self.roster.leave(player.id)

    def _remove(self, player: Player, by: Player | None) -> None:
        self.removed[player.phone] = by
        self.roster.leave(player.id)
        if by:
            self.news.append(
                lambda: _("{leader} removed {name}.", leader=by.label, name=player.label)
            )

    def _hand_over(self, phone: str) -> None:
        player = self.roster[self._applicants.pop(phone)]
        self.replaced.add(player.phone)
        self.roster.hand_over(player.id, phone)

    def _join_as_another(self, phone: str) -> None:
        name = self.roster[self._applicants[phone]].name
        self.roster.join(self.roster.free_name(name), phone=phone)
        del self._applicants[phone]

    def _skip(self, command: Command, by: Player | None) -> None:
        skipped = self.roster[command.target]
        command.run()
        if self.mode and not self.mode.play.skip:  # or else the round's result says it
            self.news.append(lambda: wording.skipped(skipped.label, by.label if by else None))

    def _hear(self, event: Event) -> None:
        if isinstance(event, Joined) and self.mode:
            self.news.append(lambda: _("{name} has joined.", name=event.player.label))
        elif isinstance(event, Left) and self.mode:
            self.news.append(lambda: _("{name} has left.", name=event.player.label))

    # What a phone sees, and may do

    def view(self, phone: str) -> View | LobbyView:
        viewer, leader = self.roster.holding(phone), self.attendance.leader
        rules = self.terms.rules
        if viewer is None:
            name = self.roster[self._applicants[phone]].label
            note = _(
                "{name}'s phone is away. The leader or the big screen can let you take over.",
                name=name,
            )
            return LobbyView(_("Waiting to be let in"), rules, note)
        if self.mode:
            view = couch_view(self.mode.play, viewer)
            if self.is_attended or self.mode.play.is_over:
                return view
            party = view.party and view.party._replace(contenders=())
            paused = replace(
                view, headline=_("Paused"), tone=Tone.QUIET, my_turn=False, party=party
            )
            return paused.saying(_("The big screen shows something else for now."))
        note = (
            _("{name} starts the game.", name=leader.label) if leader and leader != viewer else ""
        )
        if not self.is_attended:
            note = _("The big screen shows something else for now.")
        elif len(self.roster.players) < MIN_PLAYERS:
            note = _("It takes two. Others can scan the code.")
        if viewer == leader:
            # Translators: a headline: this phone is the leader, which sets up and starts the game.
            return LobbyView(_("You lead"), rules, note, viewer, self.people, self.options)
        terms = " · ".join(option.values[option.current] for option in self.options)
        # Translators: a headline: you have joined.
        return LobbyView(_("You're in"), rules, note, viewer, self.people, caption=terms)

    def choose(self, phone: str, cell: int) -> None:
        """Raises `Refused`."""
        viewer, mode = self.roster.holding(phone), self.mode
        if not (viewer and mode and viewer.id in mode.play.state.seated):
            raise Refused(Refusal.WATCHING)
        if not self.is_attended:
            raise Refused(Refusal.PAUSED)
        if mode.play.mover not in (None, viewer):
            raise Refused(Refusal.NOT_YOUR_TURN)
        mode.choose(cell)

    def commands(self, phone: str) -> list[Command]:
        viewer = self.roster.holding(phone)
        if viewer is None:
            # Translators: a button that makes this phone a new player, who has the same name.
            label = _("I'm Someone Else")
            return [Command(CommandId.JOIN, label, partial(self._join_as_another, phone))]
        is_leader = viewer == self.attendance.leader
        commands: list[Command] = []
        if self.mode and self.is_attended:
            commands = self._announcing_skips(phone_commands(self.mode.play, viewer), viewer)
        elif self.mode and is_leader:
            commands = [Command(CommandId.RESUME, _("Resume"), Resume)]
        elif is_leader:
            commands = self.start_command() * self.is_attended + self._option_commands()
        return commands + self._managing(viewer) if is_leader else commands

    def start_command(self) -> list[Command]:
        if len(self.roster.players) < MIN_PLAYERS:
            return []
        question = self.start_question()
        return [Command(CommandId.START, _("Start"), lambda: Play(self.start()), question=question)]

    def screen_commands(self) -> list[Command]:
        """What the big screen can do to each player, who is the command's target."""
        skipping = skips(self.mode.play, None) if self.mode else []
        return self._announcing_skips(skipping, None) + self._managing(None)

    def _announcing_skips(self, commands: Sequence[Command], by: Player | None) -> list[Command]:
        return [
            each._replace(run=partial(self._skip, each, by)) if each.id is CommandId.SKIP else each
            for each in commands
        ]

    def _option_commands(self) -> list[Command]:
        return [
            Command(
                CommandId.OPTION,
                label,
                partial(self.change, **{option.setting: value}),
                Place.KEY,
                target=option.target(value),
            )
            for option in self.options
            for value, label in option.values.items()
        ]

    def _managing(self, by: Player | None) -> list[Command]:
        commands = []
        for id_, phone in {id_: phone for phone, id_ in self._applicants.items()}.items():
            name, hand_over = self.roster[id_].label, partial(self._hand_over, phone)
            question = Question(
                N_("Is the new phone {name}'s?", name=name),
                N_("It plays for {name}, and the old one no longer does.", name=name),
            )
            label = _("New Phone for {name}", name=name)
            commands.append(Command(CommandId.ADMIT, label, hand_over, Place.BUTTON, question, id_))
        for player in self.roster.here:
            if player != by:
                name, remove = player.label, partial(self._remove, player, by)
                question = Question(
                    N_("Remove {name}?", name=name),
                    N_("The game goes on without {name}.", name=name),
                )
                commands.append(
                    Command(
                        CommandId.REMOVE,
                        _("Remove {name}", name=name),
                        remove,
                        Place.PEOPLE,
                        question,
                        player.id,
                    )
                )
        return commands
