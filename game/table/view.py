"""A table as one device sees it."""

from dataclasses import replace

from game.engine import Side
from game.i18n import _
from game.match import wording
from game.match.modes.standard import MARKS, NO_ADVICE, Advice, match_result, prizes, standard_view
from game.match.modes.view import (
    Backer,
    Card,
    Ending,
    Entrant,
    PartyView,
    Placing,
    Result,
    Tone,
    View,
)
from game.match.party import Knockout, PartyFormat, StaysOn
from game.match.party.state import Stage
from game.match.roster import Device, Player, Role
from game.table import sentences
from game.table.commands import cost_of_leaving
from game.table.table import SCREEN, Table


def entrants(table: Table) -> tuple[Entrant, ...]:
    """The players, and then the watchers."""
    here = sorted(table.roster.here, key=lambda player: player.role is Role.WATCHING)
    return tuple(_entrant(table, each) for each in here)


def table_view(table: Table, key: str, advice: Advice = NO_ADVICE) -> View:
    match, state, viewer, seats = table.match, table.state, table.viewer(key), table.seats
    if state.stage is Stage.LOBBY:
        return replace(standard_view(match, MARKS, None), in_play=False, my_turn=False)
    side, mover = table.side_of(viewer), table.mover
    is_own_turn = mover is not None and table.acts_for(key, mover)
    if mover and is_own_turn and mover.sight is not None:
        advice = advice._replace(stop=table.stop, shows_oldest=True)
    view = standard_view(
        match,
        seats,
        side,
        {match.to_move: table.clock_left},
        recap=table.recap,
        advice=advice,
        is_watching=not any(table.acts_for(key, each) for each in seats.values()),
    )
    in_play = table.is_in_play and not match.position.is_over
    view = replace(
        view,
        panels=tuple(_card(table, each, viewer) for each in view.panels if isinstance(each, Card)),
        captions=(_stage_name(table) or view.captions[0], view.captions[1]),
        in_play=in_play,
        my_turn=in_play and is_own_turn and not view.board.is_recap,
        result=_result(table, viewer) if state.stage is Stage.PODIUM else None,
        party=_party_view(table, viewer),
        you=viewer,
        aside=sentences.aside(table, viewer) if viewer else "",
        guess=sentences.guess(table, viewer) if viewer else None,
        awaited=table.presence.is_open and table.is_awaited(key),
        leave_warning=cost_of_leaving(table, viewer, is_you=True) if viewer else "",
    )
    if view.board.stop:
        view = replace(view, aside=_("To play there anyway, choose the same cell again."))
    if in_play and not view.note:
        view = replace(view, note=sentences.helped(table))
    view = _with_status(table, view.saying(sentences.interruption(table, viewer)), viewer)
    if table.presence.is_paused and key != SCREEN and not view.result:
        view = replace(view, headline=_("Paused"), tone=Tone.QUIET, my_turn=False, is_called=False)
        return view.saying(_("The big screen shows something else for now."))
    return view


def _entrant(table: Table, player: Player) -> Entrant:
    state = table.state
    wins = dict(state.format.standings).get(player.id, 0) if state.format else 0
    is_leader = player.id == table.presence.leader
    return Entrant(player, wins, is_leader, table.is_away(player), player.id in state.ready)


def _with_status(table: Table, view: View, viewer: Player | None) -> View:
    """The headline for winning a party or a knockout's match, or for being called up to play."""
    match, format_ = table.match, table.format
    if view.result:
        has_won = viewer is None or viewer.id == format_.winner
        has_played = viewer and viewer.id in format_.players
        ending = Ending.CHAMPION if has_won else Ending.LOST if has_played else None
        note = view.note if match.champion and not table.state.is_party else ""
        return replace(view, headline=view.result.headline, ending=ending, note=note)
    if table.called and match.result is None:  # before the first round
        board, is_phone = view.board._replace(mover=None), viewer and viewer.device is Device.PHONE
        # Translators: a headline, before the first round.
        view = replace(view, headline=_("Get ready"), tone=Tone.TEXT, board=board, tip=None)
        view = replace(view, note=sentences.call(table) if is_phone else sentences.terms(table))
    elif winner := match.champion:  # of one match of a knockout
        champion = table.seats[winner]
        headline = wording.wins(champion.label, champion == viewer, wording.Won.STAGE)
        if viewer == table.seats[winner.other]:
            # Translators: a headline: you have lost your match in a knockout.
            headline = _("You're out")
        ending = Ending.WON if view.ending is Ending.CHAMPION else view.ending
        view = replace(view, headline=headline, ending=ending)
    if not (viewer and _is_called(table, viewer)):
        return view
    view = replace(view, is_called=True)
    if viewer.device is not Device.PHONE:  # a big screen has room for the last round as well
        return view
    side = Side.X if viewer == table.called[0] else Side.O
    note, aside = sentences.your_round(table, side)
    note = view.note if match.result and viewer.id in table.state.seated else note
    # Translators: a headline: you play in the next round.
    return replace(view, headline=_("You're up"), tone=side, note=note, aside=aside)


def _is_called(table: Table, viewer: Player) -> bool:
    """Whether they come to the board, or back to it from the queue, and have yet to press Ready."""
    result, side = table.match.result, table.side_of(viewer)
    was_queued = isinstance(table.format, StaysOn) and result and result.winner is not side
    return viewer in table.unready and bool(result is None or side is None or was_queued)


def _card(table: Table, card: Card, viewer: Player | None) -> Card:
    player, result, guesses = table.seats[card.side], table.match.result, table.state.guesses
    if result and result.winner:
        ids = [id_ for id_, side in guesses.last.items() if side is card.side]
    else:
        ids = [id_ for id_, backed in guesses.open.items() if backed == player.id]
    was_right = result.winner is card.side if result and result.winner else None
    label = ""
    if viewer and viewer.device is Device.PHONE:
        # Translators: at the foot of the card of a player who has the helper.
        label = _("Helper") if card.has_helper else ""
    elif player == viewer:
        # Translators: at the foot of the viewer's own card.
        label = _("You")
    elif viewer and player.id in table.state.ready:
        label = _("Ready")
    return card._replace(
        backers=tuple(Backer(table.roster[id_], was_right) for id_ in ids),
        icon=card.icon if table.state.stage is Stage.PODIUM else "",
        is_away=table.is_away(player),
        footer=" · ".join(filter(None, (label, card.footer))),
        lit=card.lit and bool(result or table.is_in_play),
    )


def _stage_name(table: Table) -> str:
    """Of the round on the board. "With help" is left out where a card shows who has the helper."""
    format_, seated = table.format, table.state.seated
    if isinstance(format_, Knockout):
        return _(wording.STAGES[format_.depth_of(seated)])
    if table.state.is_party:
        return _(wording.PARTY_FORMATS[PartyFormat.STAYS_ON])
    has_helper = any(each.sight is not None for each in table.seats.values())
    return wording.rules_name(table.match.rules) if has_helper else ""


def _party_view(table: Table, viewer: Player | None) -> PartyView | None:
    """Two who play at one screen, or each at their own, have no queue and no code on show."""
    format_, roster, is_over = table.format, table.roster, table.state.stage is Stage.PODIUM
    is_one_of_two = viewer and viewer.id in format_.players
    if not table.state.is_party and (is_one_of_two or not table.presence.is_open):
        return None
    queue = format_.queue if isinstance(format_, StaysOn) and not is_over else ()
    knockout = format_ if isinstance(format_, Knockout) else None
    return PartyView(
        call=sentences.call(table),
        awaited="" if viewer in table.unready else sentences.awaited(table),
        up=() if is_over else tuple(_entrant(table, player) for player in table.called),
        queue=tuple(_entrant(table, roster[id_]) for id_ in queue),
        players=roster.everyone,
        pair=() if is_over else tuple(roster[id_] for id_ in format_.pair),
        question=sentences.question(table, viewer) if viewer else "",
        is_final=not is_over and sentences.is_final(table),
        bracket=knockout if table.called and not any(format_.score) else None,
        knockout=knockout,
    )


def standings(table: Table) -> tuple[Placing, ...]:
    rows = zip(table.format.standings, table.format.places, strict=True)
    return tuple(Placing(table.roster[id_], wins, place) for (id_, wins), place in rows)


def _result(table: Table, viewer: Player | None) -> Result:
    match, format_, roster, seats = table.match, table.format, table.roster, table.seats
    right_guesses, news = table.state.guesses.right, sentences.podium_news(table, viewer)
    if not table.state.is_party:
        winner = Side.X if format_.winner == table.state.seated[0] else Side.O
        side = table.side_of(viewer)
        result = match_result(
            match, seats, winner, side, right_guesses, [*roster.everyone.values()]
        )
        return result._replace(news=news)
    champion = standings(table)[0].player
    # The party, unlike the roster, stays as it is when someone leaves or returns on the podium.
    eligible = {id_: roster[id_] for id_ in (*format_.players, *right_guesses)}
    return Result(
        wording.wins(champion.label, champion == viewer, wording.Won.PARTY),
        standings(table),
        rounds=match.rounds,
        players=roster.everyone,
        prizes=prizes(match.rounds, eligible, right_guesses),
        news=news,
    )
