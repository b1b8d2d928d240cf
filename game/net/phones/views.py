"""Turns a view and its commands into what a phone is sent."""

import math
from collections.abc import Sequence

from msgspec.structs import replace

from game.ai.coach import cell_name
from game.engine import Side
from game.engine.bitboard import CELLS
from game.i18n import _, ordinal
from game.match import wording
from game.match.characters import Mood
from game.match.events import Lifted, Slipped
from game.match.faces import Face
from game.match.modes.mode import Command, CommandId, Place
from game.match.modes.view import Board, Card, LobbyView, Result, View
from game.match.options import Option
from game.match.roster import Player
from game.match.tips import Tips
from game.net.phones import pages
from game.net.phones.pages import Button, Change, Person, PlayPage
from game.table import sentences
from game.table.table import Table

_ASIDE_LINES = 2  # all that a small phone has room for


def play_page(
    table: Table,
    view: View | LobbyView,
    commands: Sequence[Command],
    tips: Tips,
    faces: tuple[Face, ...],
) -> PlayPage:
    page = _lobby_page(view) if isinstance(view, LobbyView) else _match_page(table, view, tips)
    guesses = [each for each in commands if each.id is CommandId.GUESS]
    others = [c for c in commands if c not in guesses and not c.is_done and c.place != Place.KEY]
    return replace(
        page,
        you=view.you and claimable(view.you),
        faces=faces,
        step=table.state.step,
        guesses=tuple(
            pages.Guess(Side(each.target), _person(table.roster[id_]), each.key, each.is_done)
            for each, id_ in zip(guesses, table.format.pair if guesses else (), strict=True)
        ),
        buttons=tuple(_button(each) for each in others if Place.BUTTON in each.place),
        menu=tuple(_button(each) for each in others if Place.BUTTON not in each.place),
    )


def _lobby_page(view: LobbyView) -> PlayPage:
    return PlayPage(
        "lobby",
        view.headline,
        "o" if view.options else "good",
        view.note,
        caption=view.caption,
        people=tuple(
            Person(each.player.label, each.player.face, Mood.CALM, each.is_leader, each.is_away)
            for each in view.people
        ),
        steppers=tuple(map(_stepper, view.options)),
        rules=wording.rules_in_full(view.rules),
        leave_warning=_("You can join again later.") if view.you else "",
    )


def _match_page(table: Table, view: View, tips: Tips) -> PlayPage:
    board = view.board
    page = PlayPage(
        "board",
        view.headline,
        view.tone.name.lower(),
        tips.line(view.tip, board.step[0]) or view.note,
        view.aside,
        caption=" · ".join(filter(None, view.captions)),
        cards=tuple(_card(each) for each in view.panels if isinstance(each, Card)),
        board=_board(board),
        my_turn=view.my_turn,
        change=_change(board),
        ending=view.ending.name.lower() if view.ending else None,
        rules=wording.rules_in_full(board.position.rules),
        leave_warning=view.leave_warning or _("You can join again later."),
    )
    awaited = "" if view.you in table.unready else sentences.awaited(table)
    lines = [each for each in (view.aside, view.guess and view.guess[0], awaited) if each]
    page = replace(page, aside="\n".join(lines[-_ASIDE_LINES:]))
    if view.result:
        return _end_page(page, view.result, view.you)
    if view.is_called and view.you:
        return replace(page, moment="up", star=_person(view.you, Mood.SMUG), ending=None)
    return page


def _end_page(page: PlayPage, result: Result, you: Player | None) -> PlayPage:
    rows = tuple(
        pages.Row(
            ordinal(place) if place else "",
            _person(player),
            wins,
            bool(you and you.id == player.id),
        )
        for player, wins, place in result.standings
    )
    own = next((row.place for row in rows if row.is_you and not result.sides), None)
    # Translators: {place} is an ordinal, such as 3rd.
    note = _("Your place: {place}", place=own) if own else page.note
    return replace(
        page,
        moment="end",
        note=result.news or note,
        star=_person(result.standings[0].player, Mood.GLEEFUL),
        standings=rows,
        awards=tuple(
            pages.Honour(p.title, p.text, _person(each))
            for p in result.prizes
            for each in p.players
        ),
    )


def claimable(player: Player) -> Person:
    """One whose name the page may send back, which must not be a translation."""
    return replace(_person(player), untranslated="" if player.name else player.recorded_name)


def _person(player: Player, mood: Mood = Mood.CALM) -> Person:
    return Person(player.label, player.face, mood)


def _button(command: Command) -> Button:
    return Button(command.key, command.label, command.question)


def _stepper(option: Option) -> pages.Stepper:
    keys = (f"{CommandId.OPTION.value} {option.target(option.stepped(by))}" for by in (-1, 1))
    return pages.Stepper(option.label, option.values[option.current], *keys)


def _card(card: Card) -> pages.PageCard:
    assert card.face
    clock = None if card.clock is None else math.ceil(card.clock)
    # Translators: at the foot of a card: how many more wrong picks lose the round.
    footer = _("Slips left: {slips}", slips=card.slips[0]) if card.slips else card.footer
    person = Person(card.name, card.face, card.mood, is_away=card.is_away)
    return pages.PageCard(card.side, person, card.score, card.lit, card.pips, footer, clock)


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
    )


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
