"""What Review says about a round, to the player as "you" and about anyone else by name."""

from typing import NamedTuple

from game.ai.coach import threats
from game.ai.grades import Grade
from game.ai.opponent import best_moves
from game.ai.review import Review
from game.engine import Side, evaluate
from game.match.events import Reason


class Sentence(NamedTuple):
    """One sentence in its two forms."""

    to_you: str
    by_name: str


_NAME = Sentence("You", "{name}")
_STARTS = Sentence("You move first.", "{name} moves first.")
_MISSED_WIN_AT = Sentence(
    "You could have won on move {move:,}.", "{name} could have won on move {move:,}."
)
_LAST_CHANCE = Sentence(
    "Your last chance was move {move:,}.", "{name}'s last chance was move {move:,}."
)
_WON_ALL_ALONG = Sentence(
    "You had a sure win from the start.", "{name} had a sure win from the start."
)
_WAS_WINNING = Sentence("You had a sure win.", "{name} had a sure win.")
_FORFEITS = {
    Reason.RESIGNED: Sentence("You gave up.", "{name} gave up."),
    Reason.LEFT: Sentence("You left before the end.", "{name} left before the end."),
    Reason.TIME: Sentence("You ran out of time.", "{name} ran out of time."),
    Reason.SLIPS: Sentence("You made too many slips.", "{name} made too many slips."),
}
_GRADES = {
    Grade.MISSED_WIN: Sentence(
        "You could have won by playing on the star.",
        "{name} could have won by playing on the star.",
    ),
    Grade.MISSED_BLOCK: Sentence(
        "You needed to block on the star.", "{name} needed to block on the star."
    ),
    Grade.ALREADY_LOST: Sentence(
        "You didn't block, but blocking would only have made the round last longer.",
        "{name} didn't block, but blocking would only have made the round last longer.",
    ),
}
_MADE_A_LINE = Sentence("You made three in a row.", "{name} made three in a row.")
_TWO_THREATS = Sentence(
    "You couldn't block two lines at once.", "{name} couldn't block two lines at once."
)
_BLOCKER_LEFT = Sentence(
    "Your oldest mark had to leave, and it was blocking a line.",
    "{name}'s oldest mark had to leave, and it was blocking a line.",
)
_BLOCKED = Sentence("You blocked a line.", "{name} blocked a line.")
_WINS_NEXT = Sentence("You can win with your next move.", "{name} can win with one more move.")
_WINS_IN = Sentence("You can win in {moves} moves.", "{name} can win in {moves} moves.")


class Commentary:
    def __init__(self, review: Review, names: tuple[str, str], you: Side | None) -> None:
        """`names` are X's and O's. With no side as `you`, both are spoken of by name."""
        self._review = review
        self._names = dict(zip(Side, names, strict=True))
        self._you = you

    def name(self, side: Side) -> str:
        return self._say(_NAME, side)

    def summary(self) -> str:
        """The round in one sentence."""
        review = self._review
        leader, regret = review.leaders[-1], review.regret
        if len(review.round.moves) == review.dealt:
            return "No move was played."
        if leader is None:
            is_tie = review.positions[-1].is_over
            return "It was a tie." if is_tie else "Nobody was winning at the end."
        if regret is None:
            return self._say(_WON_ALL_ALONG, leader)
        return self._about_fault(regret)

    def forfeit(self, loser: Side, reason: Reason, fault: int | None) -> str:
        """The summary of a round that ended off the board, perhaps after a fault of the loser's."""
        if fault is not None:
            state = self._about_fault(fault)
        elif leader := self._review.leaders[-1]:
            state = self._say(_WAS_WINNING, leader)
        else:
            state = "Nobody was winning."
        return f"{self._say(_FORFEITS[reason], loser)} {state}"

    def comment(self, step: int) -> str:
        """On the board after `step` moves, where a star marks the move to have played."""
        review = self._review
        if not step:
            return self._say(_STARTS, review.round.starter)
        before, after = review.positions[step - 1 : step + 1]
        mover, grade = before.to_move, review.judgements[step - 1].grade
        if grade is Grade.DEALT:
            return "The game made this move."
        if grade is Grade.EVEN_OPENING:
            return "This start keeps it even. The middle of any side would have been a sure win."
        if grade in _GRADES:
            return self._say(_GRADES[grade], mover)
        if after.is_over:
            return self._say(_MADE_A_LINE, mover) if after.winner else "The board is full."
        if grade is Grade.SOUND and evaluate(after).plies == 1:
            return self._say(_TWO_THREATS if threats(before) else _BLOCKER_LEFT, mover)
        return f"{self._remark(step - 1)} {self._outlook(step)}".strip()

    def _remark(self, index: int) -> str:
        review = self._review
        before, cell = review.positions[index], review.round.moves[index]
        if review.judgements[index].grade is Grade.MISTAKE:
            if moves := evaluate(before).own_moves:
                return f"The star would have won in {moves} moves."
            return "The star would have kept it even."
        if cell in threats(before):
            return self._say(_BLOCKED, before.to_move)
        if review.leaders[index] is before.to_move and cell not in best_moves(before):
            return "There was a faster way to win."
        return ""

    def _outlook(self, step: int) -> str:
        leader, position = self._review.leaders[step], self._review.positions[step]
        if leader is None:
            return "Nobody has a sure win now."
        moves = evaluate(position).own_moves
        return self._say(_WINS_NEXT if moves == 1 else _WINS_IN, leader, moves=moves)

    def _about_fault(self, index: int) -> str:
        is_missed_win = self._review.judgements[index].grade is Grade.MISSED_WIN
        mover = self._review.positions[index].to_move
        return self._say(_MISSED_WIN_AT if is_missed_win else _LAST_CHANCE, mover, move=index + 1)

    def _say(self, sentence: Sentence, side: Side, **blanks: object) -> str:
        form = sentence.to_you if side is self._you else sentence.by_name
        return form.format(name=self._names[side], **blanks)
