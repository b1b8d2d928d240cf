"""Who may do what during a match on the couch: the big screen, the leader, and any other phone."""

from functools import partial

from game.engine import Side
from game.i18n import N_, _
from game.match.couch.play import CouchPlay
from game.match.modes.assists import Assists
from game.match.modes.mode import Command, CommandId, Place, Question
from game.match.modes.requests import ReviewRound, ShowLobby, ShowPlayers
from game.match.names import MIN_PLAYERS
from game.match.party.stays_on import StaysOn
from game.match.roster import Player, Role

_UNDO = Question(N_("Undo?"), N_("The last move is taken back, if both players agree."))
_WIPE_PARTY = Question(N_("Reset Game?"), N_("The party begins again, and every win is cleared."))
_WIPE_MATCH = Question(N_("Reset Game?"), N_("The board and the score are cleared."))
_FINISH = Question(
    N_("Finish?"),
    N_("Whoever has the most wins is the winner. In a tie, it is whoever got there first."),
)


def screen_commands(play: CouchPlay, assists: Assists) -> list[Command]:
    """The big screen never waits for a phone."""
    match, state = play.match, play.state
    is_plain = not (state.is_party or state.room)  # a match for two, with no phones
    beside = Place.BUTTON if is_plain or play.is_over else Place.STRIP
    commands = _ending(play, Place.MENU)
    if play.is_break:
        commands.append(Command(CommandId.NEXT, _("Next Round"), play.next_round))
    elif match.result and not play.is_over:
        commands.append(Command(CommandId.NEXT, _("Next Round"), match.next_round))
    if not is_plain:
        place = (Place.STRIP if match.result else Place.KEY) | Place.MENU
        commands.append(Command(CommandId.PLAYERS, _("Players"), ShowPlayers, place))
    if played := match.result or (assists.last_result if is_plain else None):
        x, o = (player.lazy_label for player in play.seats.values())
        label, place = (
            (_("Review"), beside) if match.result else (_("Review Last Round"), Place.MENU)
        )
        review = partial(ReviewRound, played, None, names=(x, o))
        commands.append(Command(CommandId.REVIEW, label, review, place))
    if match.result is None or state.before:
        undo, *hints = assists.commands()
        asks = state.is_party and assists.can_undo
        undo = (
            undo._replace(place=Place.KEY | Place.MENU) if match.result and not is_plain else undo
        )
        commands.append(undo._replace(question=_UNDO) if asks else undo)
        commands += [] if state.is_party or match.first_to else hints
    if len(play.roster.players) >= MIN_PLAYERS:
        wipe = _WIPE_PARTY if state.is_party else _WIPE_MATCH
        place = (Place.STRIP if play.is_over else beside) if match.result else Place.MENU
        question = wipe if play.is_under_way else None
        commands.append(
            Command(CommandId.RESET, _("Reset Game"), play.reset, place | Place.MENU, question)
        )
    return commands


def phone_commands(play: CouchPlay, viewer: Player) -> list[Command]:
    commands, is_leader = [], viewer == play.attendance.leader
    if play.is_break and viewer in play.awaited:
        # Translators: a button. Use a word that suits any gender.
        commands.append(Command(CommandId.READY, _("Ready"), partial(play.press_ready, viewer)))
    if is_leader:
        commands += _ending(play, Place.BUTTON if play.is_break else Place.MENU)
        if play.is_break and not any(each.phone for each in play.called):
            commands.insert(0, Command(CommandId.NEXT, _("Next Round"), play.next_round))
    commands += skips(play, viewer)
    for side in Side if play.may_guess(viewer) else ():
        guess = partial(play.guess, viewer, side)
        commands.append(Command(CommandId.GUESS, side.value, guess, Place.KEY, target=side.value))
    return commands


def skips(play: CouchPlay, viewer: Player | None) -> list[Command]:
    """The leader and the big screen may skip at once. Any player may skip an overdue phone."""
    is_in_charge = viewer in (None, play.attendance.leader)
    commands, overdue = [], play.overdue
    for player in play.called or play.awaited:
        by_anyone = player in overdue and player.phone and viewer and viewer.role is Role.PLAYING
        if player != viewer and (is_in_charge or by_anyone):
            place = Place.BUTTON if player in overdue else Place.PEOPLE
            skip, name = partial(play.skip_player, player, viewer), player.label
            # Translators: to go on without a player who is keeping the others waiting.
            question = Question(N_("Skip {name}?", name=name), _cost_of_a_skip(play, name))
            commands.append(
                Command(
                    CommandId.SKIP, _("Skip {name}", name=name), skip, place, question, player.id
                )
            )
    return commands


def _cost_of_a_skip(play: CouchPlay, name: str) -> str:
    if not (play.is_break and isinstance(play.party, StaysOn)):
        return N_("{name} loses this round.", name=name)
    if play.party.queue:
        return N_("{name} goes to the back of the queue.", name=name)
    return N_("The round starts without waiting for {name}.", name=name)


def _ending(play: CouchPlay, finish_place: Place) -> list[Command]:
    """To finish an endless party, and to go on from one that is over."""
    party, state = play.party, play.state
    if play.is_over:
        can_play = len(play.roster.players) >= MIN_PLAYERS
        rematch = [Command(CommandId.NEXT, _("Rematch"), play.rematch)] * can_play
        lobby = [Command(CommandId.LOBBY, _("New Game"), ShowLobby)]
        return rematch + lobby if state.room or not can_play else rematch
    if play.is_break and party.first_to is None and (state.is_party or state.room):
        # Translators: a button that ends the party.
        return [Command(CommandId.FINISH, _("Finish"), play.finish, finish_place, _FINISH)]
    return []
