"""Steps that the tour shares with the tests."""

from random import Random
from unittest.mock import patch

import pygame

from game.ai.opponent import best_moves
from game.engine import Outcome, Round, evaluate_moves


def start(game, rules="infinite", mode="local", **settings):
    game.change(**settings)
    game.click(mode, rules, "start")
    return game


def long_round(plies):
    """A round in which nobody ever lets the other win."""
    random, round_ = Random(1), Round.of(moves=[5])
    while len(round_.moves) < plies:
        verdicts = evaluate_moves(round_.position)
        level = [cell for cell, verdict in verdicts.items() if verdict.outcome is Outcome.DRAW]
        round_ = round_.play(random.choice(level or best_moves(round_.position)))
    return round_


def play_until_over(game, well):
    """Plays the best or the worst moves against the computer, and waits out the result's guard."""
    while game.view.in_play:
        assert len(game.moves) < 100, "this round is endless"
        if game.view.my_turn and not game.view.board.is_recap:
            verdicts = evaluate_moves(game.match.position)
            game.play([(max if well else min)(verdicts, key=lambda cell: verdicts[cell].rank)])
        game.wait(0.1)
    game.wait(0.7)


def win_rounds(game, winners):
    """Plays a round for each letter, which that side wins, and goes on to the next by Enter."""
    for number, winner in enumerate(winners):
        if game.match.result:
            game.wait(0.7)
            game.key("return")
        opens = game.match.to_move.value == winner
        game.play((("14253", "12539") if opens else ("142596", "132567"))[number % 2])


def paste(game, text):
    with patch("game.ui.desktop.clipboard.paste", return_value=text):
        game.key("v", mod=pygame.KMOD_CTRL)
