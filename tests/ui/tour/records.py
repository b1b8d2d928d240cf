from game.engine import write_round
from game.match.party import PartyFormat
from tests.storage.copies import Copy, rate
from tests.ui.tour.steps import long_round, paste, play_until_over, win_rounds


def results(game):
    names = [letter * len(game.settings.x_name) for letter in "WMABCDEF"]
    for stop, players, first_to, winners in (
        ("result", (), 3, "XOOXX"),
        ("result-long", (), 7, "XO" * 6 + "O"),
        ("result-party", tuple(names), 3, "XXOOXXX"),
    ):
        game.change(players=players, first_to=first_to, party=PartyFormat.STAYS_ON)
        game.click("local", "infinite", "start")
        win_rounds(game, winners)
        game.wait(4)
        game.until((lambda: "moves" not in game.text) if players else " match")
        yield stop
        game.key("m")
    game.change(players=(), first_to=1)
    game.click("computer", "infinite", "perfect", "start")
    play_until_over(game, well=False)
    game.wait(4)
    game.until("leads")
    yield "result-lost"
    game.change(first_to=None)


def records(game):
    game.key("f2")
    game.until("Players")
    yield "records"
    game.click("player 0")
    yield "records-player"
    game.click("forget")
    yield "records-forget"
    game.key("escape", "escape")
    game.click("matches")
    yield "records-matches"
    game.click("match 1")
    yield "records-party"
    game.key("escape")
    game.click("match 3")
    yield "records-match"
    game.key("escape")
    rate(game.app.store, "1110101101110011")
    game.click("progress")
    yield "records-progress"
    game.click("who")
    yield "who-plays"
    game.key("escape")
    for names in (["W" * 12, "M" * 12], list("ABCDEFGH")):
        Copy(game.app.store.data_dir).couch(*names, first_to=3).win("X").close()
    game.key("m", "f2")
    game.click("unfinished")
    yield "records-unfinished"
    game.click("delete 0")
    yield "records-delete"
    game.key("escape")
    paste(game, write_round(long_round(1000)))
    yield "review-long"
    paste(game, "12 3x")
    yield "notice"


LEGS = (results, records)
