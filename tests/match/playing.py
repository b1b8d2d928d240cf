"""Plays any mode through the `Mode` protocol."""

from game.ai.opponent import best_moves


def offered(mode):
    return {command.id: command for command in mode.commands()}


def play(mode, cells):
    for cell in cells:
        mode.choose(int(cell))
    return mode


def play_best(mode):
    while (view := mode.view()).in_play:
        if view.my_turn:
            match = mode.match
            mode.choose(match.position.oldest if match.must_pick else best_moves(match.position)[0])
        mode.update(0.25)
