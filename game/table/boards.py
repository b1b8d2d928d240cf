"""A round as plain values, for other copies, and back."""

from game.engine import Round, Rules, Side
from game.match.awards import Played
from game.match.events import RoundOver
from game.match.match import Match, result_fits
from game.match.party.state import BoardState


def board_state(match: Match) -> BoardState:
    result = match.result
    return BoardState(
        match.round.starter,
        _written(match.round.moves),
        _written(match.deal),
        (match.slips[Side.X], match.slips[Side.O]),
        match.lifted is not None,
        match.assisted,
        result.winner if result else None,
        result.reason if result else None,
        (match.score[Side.X], match.score[Side.O]),
    )


def finished_board(played: Played) -> BoardState:
    round_, winner, reason = played.result.round, played.result.winner, played.result.reason
    moves = _written(round_.moves)
    deal = moves[: played.result.dealt]
    return BoardState(
        round_.starter, moves, deal, played.slips, False, played.assisted, winner, reason
    )


def played_round(board: BoardState, rules: Rules, players: tuple[str, str]) -> Played:
    """Raises `ValueError` unless the moves are legal, and bear the result out."""
    round_ = Round.of(rules, board.starter, map(int, board.moves))
    if not (board.reason and result_fits(round_.position, board.winner, board.reason)):
        raise ValueError("the result doesn't fit the moves")
    result = RoundOver(round_, board.winner, board.reason, len(board.deal))
    return Played(result, players, board.slips, board.assisted)


def shared_plies(moves: str, others: str) -> int:
    """For how many moves two rounds are the same."""
    if others.startswith(moves):
        return len(moves)
    differing = (ply for ply, (a, b) in enumerate(zip(moves, others, strict=False)) if a != b)
    return next(differing, len(others))


def _written(cells: tuple[int, ...]) -> str:
    return bytes(cells).hex()[1::2]  # one digit a cell, and quick however long the round is
