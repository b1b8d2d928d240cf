"""`analyse`: prints a round's board and what each move leads to."""

import argparse
import io
import json
import sys
from collections.abc import Iterator
from typing import cast

from game.cli.failure import USAGE, CommandFailed
from game.cli.output import print_line
from game.engine import (
    IllegalMove,
    NotationError,
    Outcome,
    Position,
    Round,
    Rules,
    Side,
    Verdict,
    evaluate,
    evaluate_moves,
    read_round,
    write_round,
)
from game.engine.notation import MAX_CHARACTERS


def run(args: argparse.Namespace) -> int:
    if args.moves == "-":
        rounds = _rounds_on_standard_input(args.rules)
    else:
        try:
            rounds = iter([read_round(args.moves, args.rules)])
        except (NotationError, IllegalMove) as error:
            raise CommandFailed(str(error), USAGE) from None
    for index, round_ in enumerate(rounds):
        if index and not args.json:
            print_line("")
        print_line(_as_json(round_.position) if args.json else _as_text(round_))
    return 0


def _rounds_on_standard_input(rules: Rules) -> Iterator[Round]:
    """Each round as soon as its line arrives, so that a script can ask one at a time."""
    if sys.stdin is None:
        raise CommandFailed("there is no standard input to read")
    source = cast(io.BufferedReader, sys.stdin.buffer)
    text = io.TextIOWrapper(source, json.detect_encoding(source.peek(4)), errors="replace")
    lines = iter(lambda: text.readline(MAX_CHARACTERS + 1), "")
    for number, line in enumerate(lines, start=1):
        if "\ufffd" in line:
            raise CommandFailed(f"line {number}: this is not readable text: save it as UTF-8")
        try:
            round_ = read_round(line.removesuffix("\n"), rules)
        except (NotationError, IllegalMove) as error:
            raise CommandFailed(f"line {number}: {error}") from None
        if round_.moves or ":" in line:  # a line of separators alone is blank, but `O:` is not
            yield round_


def _as_json(position: Position) -> str:
    def fields(verdict: Verdict) -> dict[str, object]:
        return {"result": verdict.outcome.value, "plies": verdict.plies}

    return json.dumps(
        {
            "to_move": position.to_move.value,
            "x": position.cells(Side.X),
            "o": position.cells(Side.O),
            "winner": position.winner.value if position.winner else None,
            **fields(evaluate(position)),
            "moves": [
                {"cell": cell, **fields(verdict)}
                for cell, verdict in evaluate_moves(position).items()
            ],
        }
    )


def _as_text(round_: Round) -> str:
    position = round_.position
    marks = [side.value if (side := position.owner(cell)) else str(cell) for cell in range(1, 10)]
    lines = [f"{position.rules.value.title()}: {write_round(round_) or 'the empty board'}"]
    lines += ["  " + " | ".join(marks[start : start + 3]) for start in (0, 3, 6)]
    for side in Side:
        if cells := position.cells(side):
            lines.append(f"{side.value}, oldest first: {' '.join(map(str, cells))}")
    lines.append(_summary(position))
    lines += [f"  {cell} {_words(verdict)}" for cell, verdict in evaluate_moves(position).items()]
    return "\n".join(lines)


def _summary(position: Position) -> str:
    if position.winner:
        won = " and ".join("-".join(map(str, line)) for line in position.lines)
        return f"{position.winner.value} has won with {won}."
    if position.is_over:
        return "The board is full: a tie."
    leaving = f" Its mark on {position.oldest} leaves." if position.oldest else ""
    return f"{position.to_move.value} is to move, and {_words(evaluate(position))}.{leaving}"


def _words(verdict: Verdict) -> str:
    if verdict.plies is None:
        return "draws"
    verb = "wins" if verdict.outcome is Outcome.WIN else "loses"
    return f"{verb} in {verdict.plies} {'ply' if verdict.plies == 1 else 'plies'}"
