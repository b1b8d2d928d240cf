def menus(game):
    yield "main"
    game.key("f2")
    game.until("first one")
    yield "records-empty"
    game.key("escape", "escape")
    yield "quit"
    game.key("escape", "f3")
    yield "settings"
    game.click("x_name")
    yield "name"
    game.key("escape")
    game.click("language")
    yield "language"
    game.key("escape")
    game.click("keys")
    yield "keys"
    game.key("escape")
    game.click("broker", "address")
    game.type("mqtts://ann:secret@broker.example:8883")
    game.key("return")
    yield "server"
    game.click("public")


LEGS = (menus,)
