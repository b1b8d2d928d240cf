"""The view that every mode starts from: the board, two cards, and what is going on in words."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from game.ai.causes import cause_of
from game.ai.helper import Stop
from game.engine import Round, Side
from game.i18n import _
from game.match import wording
from game.match.awards import Award, Played, awards
from game.match.events import Reason
from game.match.faces import Mood
from game.match.match import Match
from game.match.modes.view import Board, Card, Ending, Placing, Prize, Result, Tag, Tone, View
from game.match.recap import Recap
from game.match.recording import Seating, WhoLeads
from game.match.roster import Player
from game.match.tips import tip_for

Seats = Mapping[Side, Player]

MARKS: Seats = {side: Player(side.value, side.value) for side in Side}  # for a lesson or a puzzle
LOW_CLOCK = 3  # seconds


class Advice(NamedTuple):
    """A hint, the labels, and what the helper shows."""

    note: str = ""
    star: int | None = None
    tags: tuple[Tag, ...] = ()
    stop: Stop | None = None
    shows_oldest: bool = False  # the mover's oldest mark blinks, even in Memory


NO_ADVICE = Advice()


def standard_view(
    match: Match,
    seats: Seats,
    player: Side | None,
    clocks: Mapping[Side, float | None] | None = None,
    *,
    recap: Recap | None = None,
    advice: Advice = NO_ADVICE,
    is_watching: bool = False,
) -> View:
    """For the one who plays `player`. With none, for both sides, unless the viewer is watching."""
    board = _board(match, recap, advice)
    my_turn = board.mover is not None and not is_watching and player in (None, board.mover)
    headline, tone, note = _status(match, board, seats, player, my_turn)
    rules = wording.rules_name(match.rules)
    view = View(
        headline,
        tone,
        note,
        board,
        panels=tuple(card(match, side, seats[side], (clocks or {}).get(side)) for side in Side),
        captions=(
            # Translators: {rules} is Infinite, Memory or Classic. Help is a hint or Undo.
            _("{rules}, with help", rules=rules) if match.assisted else rules,
            wording.match_length(match.first_to),
        ),
        in_play=match.result is None,
        my_turn=my_turn,
        ending=None if is_watching else _ending(match, player),
        tip=None if board.is_recap else tip_for(match),
        you=player and seats[player],
        is_watching=is_watching,
    )
    return view.saying(wording.why_stopped(board.stop) if board.stop else advice.note)


def greeted(view: View, match: Match, seating: Seating, who_leads: WhoLeads) -> View:
    """Says who leads as two rivals sit down to an endless match, which has no result screen."""
    has_begun = match.is_begun or match.result or any(match.score.values())
    if view.note or has_begun or match.first_to or seating.party is not None:
        return view
    return replace(view, note=who_leads(seating))


def card(match: Match, side: Side, player: Player, clock: float | None = None) -> Card:
    limit = match.slip_limit
    return Card(
        side,
        player.label,
        match.score[side],
        lit=side is (match.result.winner if match.result else match.to_move),
        pips=(match.score[side], match.first_to) if match.first_to else None,
        slips=(limit - match.slips[side], limit) if limit else None,
        # Translators: at the foot of a card. A slip is picking a mark that isn't the oldest.
        footer=_("Slips: {slips}", slips=match.slips[side])
        if match.slips[side] and not limit
        else "",
        clock=clock,
        icon="trophy" if match.champion is side else "",
        face=player.face,
        mood=_mood(match, side, clock),
        has_helper=player.sight is not None,
        at_match_point=side in match.match_point and match.result is None,
    )


def match_result(
    match: Match,
    seats: Seats,
    winner: Side,
    player: Side | None,
    right_guesses: Mapping[str, int] | None = None,
    guessers: Sequence[Player] = (),
) -> Result:
    """Of a match for two."""
    sides = {
        side: Placing(seats[side], match.score[side], 1 + (side is not winner)) for side in Side
    }
    players = {each.id: each for each in (*guessers, *seats.values())}
    return Result(
        wording.wins(seats[winner].label, winner is player, wording.Won.MATCH),
        standings=(sides[winner], sides[winner.other]),
        sides=tuple(sides.values()),
        rounds=match.rounds,
        players=players,
        prizes=prizes(match.rounds, players, right_guesses or {}),
    )


def prizes(
    rounds: Sequence[Played], eligible: Mapping[str, Player], right_guesses: Mapping[str, int]
) -> tuple[Prize, ...]:
    earned = _awards(tuple(rounds), tuple(right_guesses.items()), frozenset(eligible))
    return tuple(
        Prize(
            *wording.award(each),
            tuple(eligible[id_] for id_ in each.players),
            each.round_index,
            each.ply,
        )
        for each in earned
    )


@lru_cache(maxsize=2)
def _awards(
    rounds: tuple[Played, ...], right_guesses: tuple[tuple[str, int], ...], eligible: frozenset[str]
) -> tuple[Award, ...]:
    return awards(rounds, dict(right_guesses), eligible)


def _board(match: Match, recap: Recap | None, advice: Advice) -> Board:
    step, result = (match.boards, len(match.round.moves)), match.result
    if recap and recap.round:
        number = -len(recap.round.moves)
        return Board(
            recap.round.position, is_recap=True, change=recap.move, change_number=number, step=step
        )
    shows_oldest = match.rules.shows_oldest or advice.shows_oldest
    return Board(
        match.position,
        lifted=match.lifted,
        blinking=match.position.oldest if shows_oldest and not result else None,
        marked=_deciding_cell(match.round),
        numbered=bool(result and result.reason is Reason.SLIPS and match.rules.must_pick),
        star=advice.star,
        tags=advice.tags,
        stop=advice.stop,
        mover=None if result or match.next_dealt else match.to_move,
        must_pick=match.must_pick,
        change=match.last_change,
        change_number=match.changes,
        step=step,
    )


def _deciding_cell(round_: Round) -> int | None:
    return cause_of(round_)[1] if round_.position.winner else None


def _status(
    match: Match, board: Board, seats: Seats, player: Side | None, my_turn: bool
) -> tuple[str, Side | Tone, str]:
    """The headline, its colour and the note."""
    result, mover = match.result, match.to_move
    if board.is_recap:
        return _("The last moves"), Tone.TEXT, _("Watch the order.")
    if match.next_dealt:
        note = (
            _("Watch the order.")
            if match.rules.must_pick
            else _("The first moves are made for you.")
        )
        # Translators: a headline, while the game makes the first moves for both players.
        return _("The deal"), Tone.TEXT, note
    if result is None:
        headline = (
            # Translators: a headline: it is this player's turn.
            _("Your turn") if mover is player else _("{name} to move", name=seats[mover].label)
        )
        return headline, mover, (my_turn and _instruction(match)) or _stakes(match, seats, player)
    if result.winner is None:
        return _("It's a tie"), Tone.TEXT, _("The board is full. A new round is on its way.")
    winner = result.winner
    won = wording.Won.MATCH if match.champion else wording.Won.ROUND
    headline = wording.wins(seats[winner].label, winner is player, won)
    names = {side: each.label for side, each in seats.items()}
    return headline, winner, wording.account(result, names, player)


def _instruction(match: Match) -> str:
    if match.has_slipped:
        return _(wording.slip(match))
    if match.must_pick:
        return _("Pick your oldest mark.")
    return _("Now pick an empty cell.") if match.lifted else ""


def _stakes(match: Match, seats: Seats, player: Side | None) -> str:
    match match.match_point:
        case []:
            return ""
        case [side]:
            name = seats[side].label
            return (
                _("Win this round to win the match.")
                if side is player
                # Translators: this player needs one more round to win the match.
                else _("Match point for {name}.", name=name)
            )
    return _("Match point for both: this round decides it.")


def _mood(match: Match, side: Side, clock: float | None) -> Mood:
    """It follows only what anyone can see, and never the solver or a mark's age."""
    if match.result:
        moods = {side: Mood.GLEEFUL, side.other: Mood.BEATEN, None: Mood.CALM}
        return moods[match.result.winner]
    is_mover = side is match.to_move
    if match.has_slipped:
        return Mood.WORRIED if is_mover else Mood.SMUG
    if is_mover and clock is not None and clock <= LOW_CLOCK:
        return Mood.WORRIED
    if side.other in match.match_point:
        return Mood.WORRIED
    return Mood.SMUG if match.match_point else Mood.CALM


def _ending(match: Match, player: Side | None) -> Ending | None:
    if match.result is None:
        return None
    if match.result.winner is None:
        return Ending.TIE
    if player not in (None, match.result.winner):
        return Ending.LOST
    return Ending.CHAMPION if match.champion else Ending.WON
