"""What a table says about who is up, who is awaited, and who has come or gone."""

from game.engine import Side
from game.i18n import N_, _, ngettext, ordinal
from game.match import options
from game.match.events import Reason
from game.match.names import MIN_PLAYERS
from game.match.party import Duel, Knockout, StaysOn
from game.match.party.state import Ousted, Stage
from game.match.roster import Device, Player, Role
from game.table.commands import table_options
from game.table.table import Table

NO_PLACE = N_("Every place is taken. You can watch and guess until one comes free.")


def terms(table: Table) -> str:
    """The format, the rules and the length, with whichever other options are in force."""
    shown = table_options(table)[isinstance(table.state.format, Duel) :]
    main = [each.values[each.current] for each in shown]
    return " · ".join(main + unusual_terms(table))


def unusual_terms(table: Table) -> list[str]:
    more = [
        *options.more_options(table.state.terms),
        options.turn_clock(table.presence.turn_seconds),
    ]
    return [
        # Translators: an option and its value, such as "Turn clock: 10 s".
        _("{option}: {value}", option=each.label, value=each.values[each.current])
        for each in more
        if not each.is_usual
    ]


def in_the_lobby(table: Table, key: str) -> tuple[str, str]:
    """A phone's headline, and its note."""
    viewer, leader = table.viewer(key), table.leader
    if viewer and viewer.role is Role.WATCHING and not table.is_in_charge(key):
        return _("You're watching"), _(NO_PLACE)
    note = _("{name} starts the game.", name=leader.label) if leader and leader != viewer else ""
    if len(table.roster.players) < MIN_PLAYERS:
        note = _("It takes two. Others can scan the code.")
    # Translators: headlines. The leader sets up and starts the game, and the others have joined.
    return _("You lead") if table.is_in_charge(key) else _("You're in"), note


def call(table: Table) -> str:
    """Between rounds, who is up. During a knockout's round, who comes next."""
    format_, called = table.format, table.called
    if table.state.stage is Stage.PODIUM:
        return ""
    if not called:
        return _next_match(table, format_) if isinstance(format_, Knockout) else ""
    x, o = (each.label for each in called)
    if is_final(table) and not any(format_.score):
        return _("The final: {x} and {o}", x=x, o=o)
    stay = table.state.seated if table.match.result else ()
    match [each.label for each in called if each.id not in stay]:
        case [name]:
            # Translators: a headline: this player plays in the next round.
            return _("{name} is up", name=name)
        case []:
            return _("The same two again")
    return _("{x} and {o} are up", x=x, o=o)


def is_final(table: Table) -> bool:
    return isinstance(table.format, Knockout) and table.format.depth == 0


def question(table: Table, viewer: Player) -> str:
    """To one who can guess, and has not."""
    if not table.may_guess(viewer) or viewer.id in table.state.guesses.open:
        return ""
    return _("Guess who wins the final.") if is_final(table) else _("Guess who wins this round.")


def helped(table: Table) -> str:
    """As a match begins, or on its podium for those who have won no round."""
    is_over, wins = table.state.stage is Stage.PODIUM, dict(table.format.standings)
    shown = table.roster.players if is_over else [] if table.has_begun else table.seats.values()
    match [each.label for each in shown if each.sight is not None and not wins.get(each.id)]:
        case [name]:
            return _("{name} has the helper, which warns before a bad move.", name=name)
    return ""


def _next_match(table: Table, party: Knockout) -> str:
    seated = table.state.seated
    while not party.winner and party.pair == seated:
        party = party.after(Side.X)
    if party.winner:
        return _("The winner takes the trophy.")
    match [table.roster[id_].label for id_ in party.pair if id_ not in seated]:
        case [x, o]:
            return _("Next, {x} plays {o}.", x=x, o=o)
        case names:
            return _("Next, the winner plays {name}.", name=names[0])


def your_round(table: Table, side: Side) -> tuple[str, str]:
    """For one who is called up on that side: against whom, and who opens."""
    # Translators: you play against this player.
    rival = _("You play {name}.", name=table.called[side is Side.X].label)
    if side is table.opener:
        # Translators: {side} is X or O.
        return rival, _("You are {side}, and you move first.", side=side.value)
    return rival, _("You are {side}, and you move second.", side=side.value)


def awaited(table: Table) -> str:
    """Between rounds."""
    match [each for each in table.unready if table.is_away(each)], table.unready:
        case [player], _:
            return _away(player)
        case [x, o], _:
            return _("Waiting for {x} and {o}, who are away.", x=x.label, o=o.label)
        case _, [player]:
            return _("Waiting for {name} to press Ready.", name=player.label)
        case _, [x, o]:
            return _("Waiting for {x} and {o} to press Ready.", x=x.label, o=o.label)
    return ""


def _away(player: Player) -> str:
    if player.device is Device.PHONE:
        return _("Waiting for {name}, whose phone is away.", name=player.label)
    return _("Waiting for {name}, who has lost the connection.", name=player.label)


def interruption(table: Table, viewer: Player | None) -> str:
    """What matters more than the round's usual note, if anything does."""
    state, result, presence = table.state, table.match.result, table.presence
    if state.restart and state.stage is Stage.CALL_UP and state.ready:
        asker = table.roster[state.ready[0]]
        if asker == viewer:
            return _("You have asked to reset the game.")
        return _("{name} wants to reset the game.", name=asker.label)
    leaver = (
        result.winner.other if result and result.winner and result.reason is Reason.LEFT else None
    )
    if leaver and state.ousted and state.ousted.player == table.seats[leaver].id:
        return ousted(table, state.ousted)
    for player in table.seats.values() if table.is_in_play else ():
        is_lost = table.is_away(player) and player.device is Device.COPY
        is_late = player.id in presence.behind and (table.is_away(player) or presence.overdue)
        if is_late and table.clock_left is not None:
            return _("Waiting for {name}, who is away. The clock has stopped.", name=player.label)
        if is_late or (is_lost and player == table.mover):
            return _away(player)
        if is_lost:  # nobody should wait, since the mover's clock may be running
            return _("{name} has lost the connection.", name=player.label)
    is_lost = any(table.is_away(each) and each.device is Device.COPY for each in table.unready)
    return awaited(table) if is_lost and not state.is_party else ""


def ousted(table: Table, what: Ousted) -> str:
    name = table.roster[what.player].label
    if not what.by:
        return (
            _("{name} was removed.", name=name)
            if what.is_removal
            else _("{name} was skipped.", name=name)
        )
    by = table.roster[what.by].label
    if what.is_removal:
        return _("{leader} removed {name}.", leader=by, name=name)
    return _("{leader} skipped {name}.", leader=by, name=name)


def podium_news(table: Table, viewer: Player | None) -> str:
    state = table.state
    if state.restart and state.ready and not (viewer and viewer.id in state.ready):
        return _("{name} wants a rematch.", name=table.roster[state.ready[0]].label)
    for player in table.seats.values() if not state.is_party else ():
        if player.role is Role.GONE:
            if state.ousted and state.ousted.is_removal and state.ousted.player == player.id:
                return ousted(table, state.ousted)
            return _("{name} has left.", name=player.label)
    if (loser := table.outmatched) and viewer in (None, loser, table.leader):
        return _("The helper can give {name} a closer rematch.", name=loser.label)
    return helped(table)


def guess(table: Table, viewer: Player) -> tuple[str, bool] | None:
    """How the viewer's guess came out, and whether it was right. A podium has their total."""
    guesses, winner = table.state.guesses, table.match.result and table.match.result.winner
    made, right = (each.get(viewer.id, 0) for each in (guesses.made, guesses.right))
    backed = guesses.last.get(viewer.id) if winner else None
    if backed is None:
        is_due = made and table.state.stage is Stage.PODIUM
        total = _("Your right guesses: {right} of {made}.", right=right, made=made)
        return (total, bool(right)) if is_due else None
    if backed is winner:
        return _(
            "You guessed right! Your score is {right} of {made}.", right=right, made=made
        ), True
    return _("You guessed wrong. Your score is {right} of {made}.", right=right, made=made), False


def aside(table: Table, viewer: Player) -> str:
    """When this person plays, or where they came."""
    format_, leader, state = table.format, table.leader, table.state
    if viewer.role is Role.WATCHING:
        return _(NO_PLACE)
    if viewer.id not in format_.players:
        return _("You play in the next game.")
    if viewer in table.called:
        rivals = [each for each in table.called if each.id not in (viewer.id, *state.seated)]
        return _("You play {name}.", name=rivals[0].label) if rivals else ""
    if state.stage is Stage.PODIUM:
        is_led = state.is_party and leader and leader != viewer
        return _("{name} can start a rematch.", name=leader.label) if leader and is_led else ""
    if viewer.id in format_.pair:
        return ""
    if isinstance(format_, StaysOn):
        return _in_line(table, format_, viewer)
    if isinstance(format_, Knockout) and viewer.id in format_.contenders:
        return _your_match(table, format_, viewer)
    place = format_.places[[id_ for id_, _wins in format_.standings].index(viewer.id)]
    # Translators: out of a knockout. {place} is an ordinal, such as 3rd.
    return _("You are out. Your place: {place}", place=ordinal(place))


def _in_line(table: Table, party: StaysOn, viewer: Player) -> str:
    winner, place = table.match.result and table.match.result.winner, party.queue.index(viewer.id)
    if winner and table.seats[winner] == viewer and party.wins[viewer.id] + 1 == party.first_to:
        return _("You need one more win, so you wait until everyone has played.")
    if place == 0:
        return _("You play the winner.")
    return _("You are number {place} in line.", place=place + 1)


def _your_match(table: Table, knockout: Knockout, viewer: Player) -> str:
    before, rivals = knockout.wait_of(viewer.id)
    match [table.roster[id_].label for id_ in rivals]:
        case [name]:
            return ngettext(
                "After {count} match, you play {name}.",
                "After {count} matches, you play {name}.",
                before,
                name=name,
            )
        case [x, o]:
            return ngettext(
                "After {count} match, you play {x} or {o}.",
                "After {count} matches, you play {x} or {o}.",
                before,
                x=x,
                o=o,
            )
    return ngettext(
        "After {count} match, you play in the final.",
        "After {count} matches, you play in the final.",
        before,
    )
