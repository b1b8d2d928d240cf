"""What Review says about a round, to the player as "you" and about anyone else by name."""

from typing import NamedTuple

from game.ai.causes import Cause, cause_after
from game.ai.coach import threats
from game.ai.grades import Grade
from game.ai.opponent import best_moves
from game.ai.review import Review
from game.engine import Side, evaluate
from game.i18n import N_, _, ngettext, translated
from game.match.events import Reason, RoundOver
from game.match.wording import account, why_lost


class Sentence(NamedTuple):
    """One sentence in its two forms."""

    to_you: str
    by_name: str


_STARTS = Sentence(N_("You move first."), N_("{name} moves first."))
_MISSED_WIN_AT = Sentence(
    N_("You could have won on move {move:,}."), N_("{name} could have won on move {move:,}.")
)
_LAST_CHANCE = Sentence(
    N_("Your last chance was move {move:,}."), N_("{name}'s last chance was move {move:,}.")
)
_WON_ALL_ALONG = Sentence(
    N_("You had a sure win from the start."), N_("{name} had a sure win from the start.")
)
_WAS_WINNING = Sentence(N_("You had a sure win."), N_("{name} had a sure win."))
_GRADES = {
    Grade.MISSED_WIN: Sentence(
        # Translators: a star on the board marks the better move.
        N_("You could have won by playing on the star."),
        N_("{name} could have won by playing on the star."),
    ),
    Grade.MISSED_BLOCK: Sentence(
        N_("You needed to block on the star."), N_("{name} needed to block on the star.")
    ),
    Grade.ALREADY_LOST: Sentence(
        N_("You didn't block, but blocking would only have made the round last longer."),
        N_("{name} didn't block, but blocking would only have made the round last longer."),
    ),
}
_MADE_A_LINE = Sentence(N_("You made three in a row."), N_("{name} made three in a row."))
_BLOCKED = Sentence(N_("You blocked a line."), N_("{name} blocked a line."))
_WINS_NEXT = Sentence(
    N_("You can win with your next move."), N_("{name} can win with one more move.")
)


class Commentary:
    def __init__(self, review: Review, names: tuple[str, str], you: Side | None) -> None:
        """`names` are X's and O's. With no side as `you`, both are spoken of by name."""
        self._review = review
        self._names = dict(zip(Side, names, strict=True))
        self._you = you

    def name(self, side: Side) -> str:
        return _("You") if side is self._you else translated(self._names[side])

    def summary(self) -> str:
        """Why the round ended, as the board says it, and then any earlier turning point."""
        review = self._review
        leader, regret = review.leaders[-1], review.regret
        if len(review.round.moves) == review.dealt:
            return _("No move was played.")
        if leader is None:
            is_tie = review.positions[-1].is_over
            return _("It was a tie.") if is_tie else _("Nobody was winning at the end.")
        turn = self._say(_WON_ALL_ALONG, leader) if regret is None else self._about_fault(regret)
        if not review.positions[-1].winner:
            return turn
        reason = account(RoundOver(review.round, leader, Reason.LINE), self._names, self._you)
        return reason if regret == len(review.round.moves) - 2 else f"{reason} {turn}"

    def forfeit(self, result: RoundOver, fault: int | None) -> str:
        """The summary of a round that was forfeited, perhaps after a fault by the loser."""
        if fault is not None:
            state = self._about_fault(fault)
        elif leader := self._review.leaders[-1]:
            state = self._say(_WAS_WINNING, leader)
        else:
            state = _("Nobody was winning.")
        return f"{account(result, self._names, self._you)} {state}"

    def comment(self, step: int) -> str:
        """On the board after `step` moves, where a star marks the move to have played."""
        review = self._review
        if not step:
            return self._say(_STARTS, review.round.starter)
        before, after = review.positions[step - 1 : step + 1]
        mover, grade = before.to_move, review.judgements[step - 1].grade
        if grade is Grade.DEALT:
            return _("The game made this move.")
        if grade is Grade.EVEN_OPENING:
            return _("This start keeps it even. The middle of any edge would have been a sure win.")
        if (threat := review.threat(step - 1)) and threat.line:
            cause, _cell = cause_after(before, review.round.moves[step - 1], threat.cell)
            if cause not in (Cause.MISSED_WIN, Cause.MISSED_BLOCK):  # their grades say more
                return why_lost(cause, self._names[mover], mover is self._you)
        if grade in _GRADES:
            return self._say(_GRADES[grade], mover)
        if after.is_over:
            return self._say(_MADE_A_LINE, mover) if after.winner else _("The board is full.")
        return f"{self._remark(step - 1)} {self._outlook(step)}".strip()

    def _remark(self, index: int) -> str:
        review = self._review
        before, cell = review.positions[index], review.round.moves[index]
        if review.judgements[index].grade is Grade.MISTAKE:
            if moves := evaluate(before).own_moves:
                # Translators: the star marks the better move.
                return ngettext(
                    "The star would have won in {count} move.",
                    "The star would have won in {count} moves.",
                    moves,
                )
            return _("The star would have kept it even.")
        if cell in threats(before):
            return self._say(_BLOCKED, before.to_move)
        if review.leaders[index] is before.to_move and cell not in best_moves(before):
            return _("There was a faster way to win.")
        return ""

    def _outlook(self, step: int) -> str:
        leader, position = self._review.leaders[step], self._review.positions[step]
        if leader is None:
            return _("Nobody has a sure win now.")
        moves, name = evaluate(position).own_moves or 0, self._names[leader]
        if moves == 1:
            return self._say(_WINS_NEXT, leader)
        if leader is self._you:
            return ngettext("You can win in {count} move.", "You can win in {count} moves.", moves)
        return ngettext(
            "{name} can win in {count} move.", "{name} can win in {count} moves.", moves, name=name
        )

    def _about_fault(self, index: int) -> str:
        is_missed_win = self._review.judgements[index].grade is Grade.MISSED_WIN
        mover = self._review.positions[index].to_move
        return self._say(_MISSED_WIN_AT if is_missed_win else _LAST_CHANCE, mover, move=index + 1)

    def _say(self, sentence: Sentence, side: Side, **blanks: object) -> str:
        form = sentence.to_you if side is self._you else sentence.by_name
        return _(form, name=self._names[side], **blanks)
