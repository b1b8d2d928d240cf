"""Who may do what at a table. A device can only ever carry out a command that is listed here."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from game.engine import Side
from game.i18n import N_, _
from game.match import options
from game.match.modes.mode import Command, CommandId, Place, Question
from game.match.names import MIN_PLAYERS
from game.match.party import Duel, Knockout, StaysOn
from game.match.party.state import Stage
from game.match.roster import Device, Player, Role
from game.table.table import SCREEN, Table

_RESIGN = Question(N_("Give up?"), N_("Your opponent wins this round."))
_WIPE_PARTY = Question(N_("Reset Game?"), N_("The party begins again, and every win is cleared."))
_WIPE_MATCH = Question(N_("Reset Game?"), N_("The board and the score are cleared."))
_FINISH = Question(
    N_("Finish?"),
    N_("Whoever has the most wins is the winner. In a tie, it is whoever got there first."),
)
_PARTY = Question(N_("Let everyone play?"), N_("This match for two ends, and a party begins."))
_ABANDON = Question(N_("New Game?"), N_("This party ends with no winner, and the lobby opens."))
_URGENT = Place.BUTTON | Place.STRIP | Place.MENU


class Offer(NamedTuple):
    """A command, less what it does."""

    id: CommandId
    label: str
    place: Place = Place.BUTTON
    question: Question | None = None
    target: str = ""
    is_done: bool = False


class Asker(NamedTuple):
    """A device at a table."""

    table: Table
    key: str
    player: Player | None
    is_in_charge: bool

    @property
    def is_one_of_two(self) -> bool:
        format_ = self.table.state.format
        return isinstance(format_, Duel) and bool(self.player and self.player.id in format_.players)


def commands(table: Table, key: str) -> list[Command]:
    """The main one comes first."""
    asker = Asker(table, key, table.viewer(key), table.is_in_charge(key))
    if key != SCREEN and asker.player is None:
        return []
    is_paused = table.presence.is_paused and key != SCREEN and table.state.stage is not Stage.LOBBY
    rules = (_resume,) if is_paused else _BY_STAGE[table.state.stage]
    return [
        Command(
            id_, label, partial(table.press, key, id_, target), place, question, target, is_done
        )
        for rule in (*rules, _manage)
        for id_, label, place, question, target, is_done in rule(asker)
    ]


def table_options(table: Table) -> list[options.Option]:
    """Those that the leader can choose in the lobby."""
    terms, party = table.state.terms, table.state.party
    return [
        options.party_option(party, offers_duel=table.is_online),
        options.rules_option(terms.rules),
        options.length_option(terms, party),
    ]


def cost_of_leaving(table: Table, player: Player, is_you: bool) -> str:
    """Still to be translated. Empty if they have nothing to lose."""
    name = player.lazy_label
    if not (table.state.is_running and player.id in table.format.players):
        return ""
    if isinstance(table.format, Duel):
        if not table.has_begun:
            return ""
        return N_("You lose the match.") if is_you else N_("{name} loses the match.", name=name)
    if table.is_in_play and player.id in table.state.seated:
        if is_you:
            return N_("You lose this round, and the game goes on without you.")
        return N_("{name} loses this round, and the game goes on without them.", name=name)
    if is_you:
        return N_("The game goes on without you.")
    return N_("The game goes on without {name}.", name=name)


def _set_up(asker: Asker) -> Iterator[Offer]:
    table = asker.table
    if not asker.is_in_charge:
        return
    if len(table.roster.players) >= MIN_PLAYERS:
        yield Offer(CommandId.START, _("Start"))
    for option in table_options(table):
        for value, label in option.values.items():
            yield Offer(CommandId.OPTION, label, Place.KEY, target=option.target(value))


def _resume(asker: Asker) -> Iterator[Offer]:
    if asker.is_in_charge:
        yield Offer(CommandId.RESUME, _("Resume"))


def _get_ready(asker: Asker) -> Iterator[Offer]:
    """In Play Locally, the big screen never waits for a phone."""
    table, key, state = asker.table, asker.key, asker.table.state
    own = [each for each in table.called if table.acts_for(key, each)]
    is_local_screen = key == SCREEN and not table.is_online
    id_ = CommandId.NEXT if is_local_screen else CommandId.READY
    if own and all(each.id in state.ready for each in own):
        if others := table.unready:
            label = _("Waiting for {name}", name=others[0].label)
            yield Offer(id_, label, is_done=True)
    elif own:
        is_phone = asker.player is not None and asker.player.device is Device.PHONE
        is_first = table.match.result is None or state.restart
        says_ready = is_phone or is_first or (state.is_party and not is_local_screen)
        # Translators: a button. Use a word that suits any gender.
        yield Offer(id_, _("Ready") if says_ready else _("Next Round"))
    elif asker.is_in_charge and table.called and not (table.unready or state.ready):
        yield Offer(CommandId.NEXT, _("Next Round"))  # the leader's, for two at the big screen
    is_asked = own and state.restart and state.stage is Stage.CALL_UP and own[0] in table.unready
    if is_asked and table.is_online:
        # Translators: a button that turns down an opponent's Reset Game.
        yield Offer(CommandId.KEEP, _("Keep the Score"))


def _finish(asker: Asker) -> Iterator[Offer]:
    """An endless game, once somebody has won a round. Two at one screen just stop."""
    table, format_ = asker.table, asker.table.format
    is_endless = format_.first_to is None and any(wins for _id, wins in format_.standings)
    if asker.is_in_charge and is_endless and (table.state.is_party or table.presence.is_open):
        place = Place.MENU if asker.key == SCREEN else Place.BUTTON
        # Translators: a button that ends the party.
        yield Offer(CommandId.FINISH, _("Finish"), place, _FINISH)


def _go_on(asker: Asker) -> Iterator[Offer]:
    """From the podium."""
    table, state = asker.table, asker.table.state
    can_play = len(table.roster.players) >= MIN_PLAYERS
    if can_play and not state.restart and (asker.is_in_charge or asker.is_one_of_two):
        yield Offer(CommandId.REMATCH, _("Rematch"))
    if asker.is_in_charge and (table.presence.is_open or not can_play):
        yield Offer(CommandId.LOBBY, _("New Game"))


def _reset(asker: Asker) -> Iterator[Offer]:
    """Offline it asks first. Online, a match for two is only reset once both are ready."""
    table, result = asker.table, asker.table.match.result
    is_over, is_alone = table.state.stage is Stage.PODIUM, len(table.roster.players) < MIN_PLAYERS
    is_mutual = table.is_online and asker.is_one_of_two and not is_alone
    if is_mutual and (result or table.state.restart):
        yield Offer(CommandId.RESET, _("Reset Game"), Place.STRIP if is_over else Place.BUTTON)
    elif asker.key == SCREEN and not is_mutual and (table.is_online or not is_alone):
        wipe = _WIPE_PARTY if table.state.is_party else _WIPE_MATCH
        place = Place.MENU | (Place.STRIP if is_over else Place.BUTTON if result else Place.MENU)
        question = wipe if table.has_begun and not is_over else None
        yield Offer(CommandId.RESET, _("Reset Game"), place, question)


def _let_everyone_play(asker: Asker) -> Iterator[Offer]:
    table = asker.table
    if asker.is_in_charge and not table.state.is_party and len(table.roster.players) > MIN_PLAYERS:
        yield Offer(CommandId.PARTY, _("Let Everyone Play"), Place.MENU, _PARTY)


def _return_to_lobby(asker: Asker) -> Iterator[Offer]:
    """Only from a party, since leaving a match for two is losing it."""
    if asker.is_in_charge and asker.table.state.is_party and asker.table.presence.is_open:
        yield Offer(CommandId.LOBBY, _("New Game"), Place.MENU, _ABANDON)


def _resign(asker: Asker) -> Iterator[Offer]:
    if asker.table.is_in_play and asker.table.side_of(asker.player):
        yield Offer(CommandId.RESIGN, _("Give Up"), Place.STRIP | Place.MENU, _RESIGN)


def _skip(asker: Asker) -> Iterator[Offer]:
    """Whoever is in charge may skip at once. Any player may skip someone who is overdue."""
    table, presence = asker.table, asker.table.presence
    is_playing = asker.player is not None and asker.player.role is Role.PLAYING
    if not (asker.is_in_charge or (is_playing and presence.overdue)):
        return
    unready = (each for each in table.called if each.id not in table.state.ready)
    awaited = [*unready, table.mover, *(table.roster[id_] for id_ in presence.behind)]
    for player in filter(None, dict.fromkeys(awaited)):
        is_overdue = player.id in presence.overdue
        if player != asker.player and (asker.is_in_charge or is_overdue):
            id_, cost = _cost_of_a_skip(table, player.lazy_label)
            # Translators: to go on without a player who is keeping the others waiting.
            question = Question(N_("Skip {name}?", name=player.lazy_label), cost)
            place = _URGENT if is_overdue else Place.PEOPLE
            yield Offer(id_, _("Skip {name}", name=player.label), place, question, player.id)


def _cost_of_a_skip(table: Table, name: str) -> tuple[CommandId, str]:
    if not table.called or isinstance(table.format, Knockout):
        return CommandId.SKIP, N_("{name} loses this round.", name=name)
    if isinstance(table.format, StaysOn) and table.format.queue:
        return CommandId.PASS, N_("{name} goes to the back of the queue.", name=name)
    return CommandId.PASS, N_("The round starts without waiting for {name}.", name=name)


def _guess(asker: Asker) -> Iterator[Offer]:
    table, player = asker.table, asker.player
    if player and table.may_guess(player):
        for side, id_ in zip(Side, table.format.pair, strict=True):
            # Translators: a button: guess that this player will win the round.
            label = _("Guess {name}", name=table.roster[id_].label)
            is_done = table.state.guesses.open.get(player.id) == id_
            yield Offer(CommandId.GUESS, label, Place.STRIP, None, side.value, is_done)


def _offer_helper(asker: Asker) -> Iterator[Offer]:
    """For the rematch, to one who has won no round."""
    if (player := asker.table.outmatched) and (asker.is_in_charge or asker.player == player):
        yield Offer(
            CommandId.HELPER_ON, _("Helper for {name}", name=player.label), target=player.id
        )


def _manage(asker: Asker) -> Iterator[Offer]:
    """What can be done to each person. Between games, a player can switch their own helper."""
    table = asker.table
    if table.state.is_running and not asker.is_in_charge:
        return
    outmatched = table.outmatched
    for key, applicant in table.applicants.items() if asker.is_in_charge else ():
        name, question = _about_applicant(table, applicant.name, applicant.wants)
        yield Offer(CommandId.ADMIT, _("Let {name} In", name=name), _URGENT, question, key)
        yield Offer(CommandId.REFUSE, _("Refuse {name}", name=name), Place.MENU, None, key)
    for player in table.roster.here if asker.is_in_charge else filter(None, [asker.player]):
        name, id_ = player.lazy_label, player.id
        if player.sight is not None:
            label = _("No Helper for {name}", name=name)
            yield Offer(CommandId.HELPER_OFF, label, Place.PEOPLE, None, id_)
        elif player.role is Role.PLAYING and player != outmatched:
            label = _("Helper for {name}", name=name)
            yield Offer(CommandId.HELPER_ON, label, Place.PEOPLE, None, id_)
        if player != asker.player:
            cost = cost_of_leaving(table, player, is_you=False)
            cost = cost or N_("From then on, newcomers have to be let in.")
            question = Question(N_("Remove {name}?", name=name), cost)
            yield Offer(
                CommandId.REMOVE, _("Remove {name}", name=name), Place.PEOPLE, question, id_
            )


def _about_applicant(table: Table, name: str, wants: str) -> tuple[str, Question]:
    if wants in table.roster.everyone:
        name = table.roster[wants].lazy_label
        text = N_(
            "A new device asks to play as {name}. The old one then no longer does.", name=name
        )
    else:
        # Translators: in place of the name of a newcomer who gave none.
        name = name or N_("Someone")
        text = N_("{name} asks to join the game.", name=name)
    return name, Question(N_("Let {name} in?", name=name), text)


_BY_STAGE: dict[Stage, tuple[Callable[[Asker], Iterator[Offer]], ...]] = {
    Stage.LOBBY: (_set_up,),
    Stage.CALL_UP: (
        _get_ready,
        _finish,
        _skip,
        _guess,
        _reset,
        _let_everyone_play,
        _return_to_lobby,
    ),
    Stage.ROUND: (_skip, _guess, _resign, _reset, _let_everyone_play, _return_to_lobby),
    Stage.PODIUM: (_get_ready, _go_on, _offer_helper, _skip, _reset),
}
