"""Turns a table into what each phone is sent."""

import math
from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from game.ai.coach import cell_name
from game.ai.helper import Stop
from game.engine import Side
from game.engine.bitboard import CELLS
from game.i18n import N_, _, language, pgettext
from game.match import wording
from game.match.events import Lifted, Reason, Slipped
from game.match.faces import Mood
from game.match.modes.mode import Command, CommandId, Place
from game.match.modes.view import Board, Card, Result, View
from game.match.options import Option
from game.match.party.knockout import Knockout
from game.match.party.state import Stage
from game.match.roster import Player, Role
from game.match.tips import Tips
from game.net.phones import pages
from game.net.phones.pages import Button, Change, JoinPage, Line, PhonePage, PlayPage
from game.net.phones.people import person, sections, standings
from game.table import sentences
from game.table.commands import commands, table_options
from game.table.door import Out
from game.table.hosted import HostedTable
from game.table.table import Table
from game.table.view import table_view

_MAIN = (CommandId.START, CommandId.READY, CommandId.NEXT, CommandId.REMATCH, CommandId.RESUME)
_WHY_OUT = {
    Out.REFUSED: N_("You were not let in."),
    Out.REMOVED: N_("You were removed from this game."),
    Out.REPLACED: N_("While you were away, another device took over your player."),
    Out.NO_ROOM: N_("The game has filled up meanwhile."),
}


class Pages:
    """What is the same for everyone is made once for each language, and a move leaves it as is."""

    def __init__(self, table: HostedTable) -> None:
        self._table = table
        self._common: dict[str, PlayPage] = {}  # by language
        self._made_from: object = None

    def make(self, key: str, tips: Tips) -> PhonePage:
        table, player = self._table, self._table.viewer(key)
        if not (player or key in table.applicants):
            return _join_page(table, key)
        page = replace(self._common_page(), step=table.state.step)
        if player is None:
            return _waiting_page(page, table, key)
        if table.state.stage is Stage.LOBBY:
            page = _lobby_page(page, table, key)
        else:
            page = _match_page(page, table, table_view(table, key), tips)
        faces = tuple(table.roster.free_faces(player.id) or [player.face])
        page = replace(page, you=person(table, player), faces=faces)
        return _with_commands(page, table, commands(table, key), player)

    def _common_page(self) -> PlayPage:
        table, state, presence = self._table, self._table.state, self._table.presence
        people = state.everyone, presence.leader, presence.away
        made_from = people, state.format, state.terms, state.party, presence.turn_seconds
        if made_from != self._made_from:
            self._made_from, self._common = made_from, {}
        if language() not in self._common:
            self._common[language()] = PlayPage(
                "lobby",
                "",
                sections=sections(table),
                terms=sentences.terms(table),
                rules=wording.rules_in_full(state.terms.rules),
                leave_warning=_("You can join again later."),
            )
        return self._common[language()]


def _join_page(table: HostedTable, key: str) -> JoinPage:
    door = table.door
    offered = tuple(person(table, each) for each in table.roster.players if door.can_be_taken(each))
    note = _("Your phone becomes your controller.")
    if key in door.out:
        note = _(_WHY_OUT[door.out[key]])
    elif table.roster.is_full:
        note = _(sentences.NO_PLACE)
    elif not table.has_seat:
        x, o = (table.roster[id_].label for id_ in table.state.two)
        note = _("{x} is playing {o}. You can watch and guess.", x=x, o=o)
    return JoinPage(
        _("Join the game"),
        note,
        _("Join") if table.has_seat or offered else _("Watch"),
        sentences.terms(table),
        wording.rules_in_full(table.state.terms.rules),
        tuple(table.roster.free_faces()),
        offered,
    )


def _waiting_page(page: PlayPage, table: Table, key: str) -> PlayPage:
    page = replace(page, headline=_("Waiting to be let in"), sections=(), leave_warning="")
    wanted = table.roster.everyone.get(table.applicants[key].wants)
    if wanted is None:
        return replace(page, note=_("The leader or the big screen can let you in."))
    return replace(
        page,
        note=_("The leader or the big screen can let you play as {name}.", name=wanted.label),
        star=person(table, wanted),
        # Translators: a button that makes this device a new player, who has the same name.
        buttons=(Button(CommandId.JOIN.value, _("I'm Someone Else")),),
    )


def _lobby_page(page: PlayPage, table: Table, key: str) -> PlayPage:
    headline, note = sentences.in_the_lobby(table, key)
    options = table_options(table) if table.is_in_charge(key) else []
    watchers = ", ".join(each.label for each in table.roster.here if each.role is Role.WATCHING)
    # Translators: {names} is a list of people.
    lines = (Line(_("Watching: {names}", names=watchers), "quiet"),) if watchers else ()
    return replace(
        page,
        headline=headline,
        tone="o" if options else "good",
        note=note,
        lines=lines,
        caption=" · ".join(sentences.unusual_terms(table)) if options else page.terms,
        people=tuple(person(table, each) for each in table.roster.players),
        steppers=tuple(map(_stepper, options)),
    )


def _match_page(page: PlayPage, table: Table, view: View, tips: Tips) -> PlayPage:
    board, side, format_ = view.board, table.side_of(view.you), table.format
    note = tips.line(view.tip, board.step[0]) or view.note
    account, news = _account(table, side), view.result.news if view.result else ""
    lines = [Line(note), Line(news), Line("" if board.stop else view.aside)]
    if table.called and isinstance(format_, Knockout) and not format_.depth:
        lines.append(Line(sentences.call(table), "o"))
    if view.guess:
        lines.append(Line(view.guess[0], "good" if view.guess[1] else "alert"))
    if view.you not in table.unready:
        lines.append(Line(sentences.awaited(table), "quiet"))
    if view.is_called:
        lines.append(Line(account, "quiet"))
    else:
        note = account or note or news
    captions = () if table.match.result else filter(None, view.captions)
    page = replace(
        page,
        moment="board",
        headline=view.headline,
        tone=view.tone.name.lower(),
        note=note,
        lines=tuple(each for each in dict.fromkeys(lines) if each.text not in ("", note)),
        caption=" · ".join(captions),
        cards=tuple(_card(table, each) for each in view.panels if isinstance(each, Card)),
        board=_board(board),
        my_turn=view.my_turn,
        is_at_board=side is not None,
        change=_change(board),
        ending=view.ending.name.lower() if view.ending else None,
        leave_warning=view.leave_warning or page.leave_warning,
    )
    if view.result:
        return _end_page(page, table, view.result)
    if view.is_called and view.you:
        return replace(page, moment="up", star=person(table, view.you, Mood.SMUG), ending=None)
    return page


def _account(table: Table, side: Side | None) -> str:
    """Why the round was lost, which no news may hide. The view says who left, or was made to."""
    result = table.match.result
    if not (result and result.winner) or result.reason is Reason.LEFT:
        return ""
    return wording.account(result, {s: each.label for s, each in table.seats.items()}, side)


def _end_page(page: PlayPage, table: Table, result: Result) -> PlayPage:
    return replace(
        page,
        moment="end",
        star=person(table, result.standings[0].player, Mood.GLEEFUL),
        standings=standings(table),
        awards=tuple(
            pages.Honour(prize.title, prize.text, tuple(person(table, p) for p in prize.players))
            for prize in result.prizes
        ),
    )


def _with_commands(
    page: PlayPage, table: Table, offered: Sequence[Command], you: Player
) -> PlayPage:
    guesses, buttons, menu = [], [], []
    about_others = defaultdict[str, list[Button]](list)
    for each in offered:
        if each.id is CommandId.GUESS:
            side = Side(each.target)
            backed = person(table, table.roster[table.format.pair[side is Side.O]])
            guesses.append(pages.Guess(side, backed, each.key, each.is_done))
        elif Place.BUTTON in each.place:
            buttons.append(_pressed(each, table) if each.is_done else _button(each))
        elif each.place is Place.PEOPLE and each.target != you.id:
            about_others[each.target].append(_button(each))
        elif each.place is not Place.KEY:
            menu.append(_button(each))
    others = (each for each in table.roster.here if each.id in about_others)
    return replace(
        page,
        guesses=tuple(guesses),
        buttons=tuple(buttons),
        menu=tuple(menu),
        submenus=tuple(pages.Submenu(person(table, p), tuple(about_others[p.id])) for p in others),
    )


def _button(command: Command) -> Button:
    button = Button(command.key, command.label, command.question)
    if command.id in _MAIN:
        return replace(button, row="main")
    is_urgent = command.id in (CommandId.SKIP, CommandId.PASS, CommandId.ADMIT)
    return replace(button, row="urgent") if is_urgent else button


def _pressed(command: Command, table: Table) -> Button:
    """It keeps its short label, since a line above it says who is awaited."""
    label = _("Rematch") if table.state.stage is Stage.PODIUM else _("Ready")
    return Button(command.key, label, is_done=True, row="main")


def _stepper(option: Option) -> pages.Stepper:
    keys = (f"{CommandId.OPTION.value} {option.target(option.stepped(by))}" for by in (-1, 1))
    return pages.Stepper(option.label, option.values[option.current], *keys)


def _card(table: Table, card: Card) -> pages.PageCard:
    clock = None if card.clock is None else math.ceil(card.clock)
    # Translators: at the foot of a card: how many more wrong picks lose the round.
    slips = _("Slips left: {slips}", slips=card.slips[0]) if card.slips else ""
    footer = " · ".join(filter(None, (card.footer, slips)))
    holder = person(table, table.seats[card.side], card.mood)
    return pages.PageCard(card.side, holder, card.score, card.lit, card.pips, footer, clock)


def _board(board: Board) -> pages.PageBoard:
    position = board.position
    order = {cell: n for side in Side for n, cell in enumerate(position.cells(side), start=1)}
    return pages.PageBoard(
        marks=tuple(map(position.owner, CELLS)),
        pulsing=board.blinking,
        lifted=board.lifted,
        lines=tuple(position.lines),
        marked=board.marked,
        numbers=tuple(order.get(cell) if board.numbered else None for cell in CELLS),
        stop=_stop(board.stop, position.to_move) if board.stop else None,
    )


def _stop(stop: Stop, mover: Side) -> pages.PageStop:
    move = pages.Ghost(stop.cell, mover, pgettext("on a cell", "Sure?"))
    advice = _("To play there anyway, choose the same cell again.")
    if (threat := stop.threat) is None:
        return pages.PageStop(advice, move, None, None, stop.pair)
    tag = pgettext("on a cell", "Wins") if stop.moves == 1 else pgettext("on a cell", "Trap")
    return pages.PageStop(advice, move, pages.Ghost(threat.cell, threat.side, tag), threat.line, ())


def _change(board: Board) -> Change | None:
    if (event := board.change) is None:
        return None
    number, side, cell = board.change_number, event.side.value, cell_name(event.cell)
    if isinstance(event, Lifted):
        return Change(
            number,
            "lift",
            # Translators: for a screen reader. {side} is X or O, and {cell} is such as "top left".
            _("{side} lifts a mark: {cell}.", side=side, cell=cell),
            event.cell,
        )
    if isinstance(event, Slipped):
        return Change(
            number,
            "slip",
            _("{side} slips. Not the oldest mark: {cell}.", side=side, cell=cell),
            event.cell,
        )
    cue, text = f"place_{side.lower()}", _("{side} plays: {cell}.", side=side, cell=cell)
    if event.vacated:
        # Translators: {old} is the cell from which the oldest mark has gone.
        text = _(
            "{side} plays: {cell}. Empty again: {old}.",
            side=side,
            cell=cell,
            old=cell_name(event.vacated),
        )
    origin = event.vacated if board.position.rules.must_pick else None
    return Change(number, cue, text, event.cell, origin)
