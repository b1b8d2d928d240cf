def menus(game):
    yield "main"
    game.key("f2")
    game.until("first one")
    yield "records-empty"
    game.key("escape", "escape")
    yield "quit"
    game.key("escape", "f3")
    yield "settings"
    game.click("Your name")
    yield "name"
    game.key("escape")
    game.click("language")
    yield "language"
    game.key("escape")
    game.click("Keys")
    yield "keys"
    game.key("escape")
    game.click("Internet server", "Address")
    game.type("mqtts://ann:secret@broker.example:8883")
    game.key("return")
    yield "server"
    game.click("Use the Public Server")


LEGS = (menus,)
