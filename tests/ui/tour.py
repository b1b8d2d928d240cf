"""A walk through every screen, as a player would reach it. It stops at each, and names it."""

from importlib import import_module
from inspect import isclass
from pkgutil import walk_packages
from random import Random
from unittest.mock import patch

import pygame

from game.ai.opponent import best_moves
from game.engine import Outcome, Round, evaluate_moves, write_round
from game.net.online import Offer
from game.net.protocol import hold
from game.ui import scenes
from game.ui.scenes.scene import Scene
from tests.ui import rival
from tests.ui.cabinet import CLASSIC_TIE, PERFECT_ROUND

LONGEST_NAMES = {"x_name": "W" * 12, "o_name": "M" * 12}


def all_scenes():
    """Every kind of screen there is, so that a new one cannot be left out of a test."""
    modules = [import_module(m.name) for m in walk_packages(scenes.__path__, f"{scenes.__name__}.")]
    classes = {value for module in modules for value in vars(module).values() if isclass(value)}
    return {kind for kind in classes if issubclass(kind, Scene)} - {Scene}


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
        if game.view.my_turn and not game.app.scene.display.recap.running:
            verdicts = evaluate_moves(game.match.position)
            game.play([(max if well else min)(verdicts, key=lambda cell: verdicts[cell].rank)])
        game.wait(0.1)
    game.wait(0.7)


def paste(game, text):
    with patch("game.ui.desktop.clipboard.paste", return_value=text):
        game.key("v", mod=pygame.KMOD_CTRL)


def tour(game):
    for leg in (_menus, _couch, _computer, _lessons, _puzzles, _arcade, _online, _records):
        yield from leg(game)
        game.wait(7)  # for any notice to go
        game.app.router.home()
    yield "main-continue"


def _menus(game):
    yield "main"
    game.key("f2")
    game.until("Finish a round")
    yield "records-empty"
    game.key("escape", "escape")
    yield "quit"
    game.key("escape", "f3")
    yield "settings"
    game.click("Your name")
    yield "name"
    game.key("escape")
    game.click("Keys")
    yield "keys"
    game.key("escape")
    game.click("Internet server", "Address")
    game.type("mqtts://ann:secret@broker.example:8883")
    game.key("return")
    yield "server"
    game.click("Use the Public Server")


def _couch(game):
    game.click("Play Locally")
    yield "setup-local"
    game.click("Match length", "Match length", across=0.45)
    game.click("Start")
    game.play(PERFECT_ROUND[:6])
    game.hover("cell 3")
    game.wait(0.7)
    yield "match"
    game.key("2")
    yield "refused"
    game.key("h", "l")
    game.wait(0.7)
    yield "coach"
    game.key("l", "escape")
    yield "pause"
    game.click("Reset Game")
    yield "confirm-reset"
    game.key("escape")
    game.play(PERFECT_ROUND[6:])
    game.wait(0.7)
    yield "round-won"
    game.key("return")
    game.play("132567")
    game.wait(1.3)
    yield "match-won"
    game.key("v")
    yield "review"
    game.click("Try Again From Here")
    yield "retry"
    game.key("m")
    game.change(first_to=None)
    game.click("Play Locally", "Classic", "Start")
    game.play(CLASSIC_TIE)
    game.wait(0.7)
    yield "tie"


def _computer(game):
    game.click("Play Computer")
    yield "setup-computer"
    game.click("Start")
    game.wait(1.2)
    yield "countdown"
    game.key("m")
    game.change(turn_clock=10)
    game.click("Play Locally", "Memory", "Start")
    game.play(PERFECT_ROUND[:6])
    game.key("5")
    game.wait(0.7)
    yield "memory-slip"
    game.key("2")
    game.wait(0.7)
    yield "memory-lifted"
    game.change(turn_clock=0)


def _lessons(game):
    game.key("f1")
    yield "lesson-infinite"
    game.key("page down")
    for cell in "856":
        game.key(cell)
        game.wait(1.8)
    yield "lesson-memory"
    game.key("page down", "8")
    game.wait(1.8)
    game.key("9")
    game.wait(0.7)
    yield "lesson-classic"


def _puzzles(game):
    game.click("Puzzles")
    yield "puzzles"
    game.click("Streak")
    play_until_over(game, well=True)
    yield "puzzle-solved"
    game.key("return")
    yield "puzzle-hold"
    game.key("escape")
    game.click("Daily Puzzle")
    yield "puzzle-daily"
    play_until_over(game, well=False)
    game.wait(5)
    yield "puzzle-failed"


def _arcade(game):
    game.click("Arcade")
    yield "arcade"
    game.click("Start")
    yield "arcade-stage"
    play_until_over(game, well=True)
    yield "arcade-clear"
    for _ in range(3):
        game.key("return")
        game.wait(19)
    yield "arcade-over"
    game.key("return")
    yield "initials"
    game.type("ann")
    game.key("return")
    yield "top-ten"
    game.click("Play Again")
    game.key("2", "m")
    game.click("Arcade")
    yield "arcade-saved"


def _online(game):
    game.click("Play Online")
    yield "lobby"
    with rival.closed_port() as port:
        game.type(f"0042@127.0.0.1:{port}")
        game.key("return")
        yield "searching"
        game.until("Try Again")
    yield "online-failed"
    game.key("escape")
    game.click("Create New Game")
    yield "setup-online"
    game.change(turn_clock=60)
    game.click("Start")
    game.change(turn_clock=0)
    wire = rival.Wire(rival.hosted(game).port)
    yield "waiting"
    name = game.settings.o_name
    guest = rival.seat(game, name, wire.port)
    rival.play_out(game, guest, PERFECT_ROUND)
    guest.offer(Offer.NEXT_ROUND)
    game.until("wants the next round", guest)
    game.wait(0.7)
    game.click("Reset Game")
    yield "online-offers"
    game.click("Next Round")
    game.until(lambda: guest.match.result is None, guest)
    rival.play_out(game, guest, "5")
    game.wait(0.7)
    yield "online-match"
    game.key("m")
    yield "online-leave"
    game.key("escape")
    with patch.object(hold, "HOLD_SECONDS", 1.0):
        wire.cut()
        game.until("RECONNECTING")
    yield "reconnecting"
    game.until("Claim the Round")
    yield "overdue"
    newcomer = rival.knock(game, name)
    game.until("Give the Seat", newcomer)
    yield "seat-request"
    game.wait(0.7)
    game.click("Give the Seat")
    game.until("YOUR TURN", newcomer)
    rival.leave(guest, newcomer)
    game.until("HAS LEFT")
    yield "opponent-left"


def _records(game):
    game.key("f2")
    game.until("Lost")
    yield "records"
    game.click("Progress")
    yield "records-progress"
    game.click("Past Rounds")
    yield "records-rounds"
    paste(game, write_round(long_round(1000)))
    yield "review-long"
    paste(game, "12 3x")
    yield "notice"
