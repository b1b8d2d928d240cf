"""A local match as the phones around it see it, and what each may do to it."""

from collections.abc import Collection
from dataclasses import replace
from functools import partial

from game.engine import Side
from game.match.events import Event, Reason
from game.match.match import Refusal, Refused
from game.match.modes.mode import Command, Question
from game.match.modes.offline import OfflineMode
from game.match.modes.party import STANDINGS_AFTER, PartyMode
from game.match.modes.view import Ending, Tone, View
from game.match.party.stays_on import StaysOn
from game.net.web.pages import Feed, Screen

SKIP_AFTER = 20.0  # seconds of a turn whose phone is away
REMATCH_AFTER = 6.0  # so that one quick thumb can't take the podium from everyone

CouchMode = OfflineMode | PartyMode


class CouchMatch:
    def __init__(self, mode: CouchMode) -> None:
        self.mode = mode
        self.party = mode if isinstance(mode, PartyMode) else None
        self._feed = Feed(mode.match)
        self._feed.recap.start()
        self._is_attended = False
        self._waited = 0.0  # since the match last changed
        self._away_for = 0.0  # of that, with the mover's phone away
        mode.match.listen(self._hear)

    @property
    def players(self) -> tuple[str, ...]:
        return self.party.party.players if self.party else self.mode.seating.names

    @property
    def mover(self) -> str | None:
        match = self.mode.match
        return None if match.result or match.next_dealt else self._name_on(match.to_move)

    def update(self, seconds: float, is_attended: bool, away: Collection[str]) -> None:
        """The match is attended while the game's own screen shows it, and is not paused."""
        self._is_attended = is_attended
        if is_attended:
            self._feed.update(seconds)
            self._waited += seconds
            self._away_for = self._away_for + seconds if self.mover in away else 0.0

    def choose(self, name: str, cell: int) -> None:
        """Raises `Refused`."""
        if not self._may_move(name):
            raise Refused(Refusal.NOT_YOUR_TURN)
        self.mode.choose(cell)

    def commands(self, name: str, present: Collection[str]) -> list[Command]:
        """Those who are up next start their round. If neither has a phone, any player may."""
        match = self.mode.match
        if not self._is_attended or name not in self.players:
            return []
        if self._away_for >= SKIP_AFTER and self.mover not in (None, name):
            question = Question(f"Skip {self.mover}?", "Their phone is away. They lose this round.")
            skip = partial(match.forfeit, match.to_move, Reason.LEFT)
            return [Command("skip", f"Skip {self.mover}", skip, question=question)]
        is_over = bool(self.mode.seating.final_standings(match))
        if not (match.result and match.result.winner):
            return []
        if self._waited < (REMATCH_AFTER if is_over else STANDINGS_AFTER):
            return []
        starters = [each for each in self._up_next if each in present]
        if starters and name not in starters:
            return []
        return [command for command in self.mode.commands() if command.id == "next"]

    def screen(self, name: str, present: Collection[str], waiting_note: str) -> Screen:
        """`waiting_note` is for one who has no place in the match."""
        view = self._as_seen_by(name)
        if name not in self.players:
            view = replace(view, note=waiting_note)
        elif self.party:
            view = replace(view, leave_warning="You leave the party.")
        standings = self.party.party.standings if self.party else ()
        return self._feed.screen(view, self.commands(name, present), standings)

    def _as_seen_by(self, name: str) -> View:
        view, result = self.mode.view(), self.mode.match.result
        side = next((each for each in Side if self._name_on(each) == name), None)
        if self._may_move(name):
            return replace(view, headline="Your turn")
        view = replace(view, my_turn=False)
        if result:
            if side and result.winner is side.other:
                view = replace(view, ending=Ending.LOST)
            return replace(view, note="You are up next.") if name in self._up_next else view
        if not self._is_attended:
            return replace(view, headline="Paused", tone=Tone.QUIET, note="")
        if self.mode.match.next_dealt:
            return view
        if side:
            return replace(view, note=f"You are {side.value}.")
        party = self.party and self.party.party
        is_next = isinstance(party, StaysOn) and party.queue[:1] == (name,)
        return replace(view, note="You play the winner." if is_next else view.up_next)

    @property
    def _up_next(self) -> tuple[str, ...]:
        return self.party.party.pair if self.party and self.party.is_between_rounds else ()

    def _may_move(self, name: str) -> bool:
        return self._is_attended and name == self.mover and not self._feed.recap.running

    def _name_on(self, side: Side) -> str:
        return self.mode.seating.names[list(Side).index(side)]

    def _hear(self, event: Event) -> None:
        self._waited = self._away_for = 0.0
