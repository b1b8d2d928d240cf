"""The arcade's ten opponents: what each is called, and what it says in each mood."""

from game.i18n import NP_
from game.match.faces import Character

PIP = Character(
    "Pip",
    # Translators: the context names the speaker. Each line fits a small card: about 30 letters. Be
    # funny rather than literal, and replace any pun with one of your own. Pip is a baby seedling.
    greeting=NP_("Pip", "I sprouted this morning!"),
    # Translators: Pip isn't sure whether it plays O.
    calm=NP_("Pip", "Am I the round one?"),
    worried=NP_("Pip", "Is that bad? That looks bad."),
    # Translators: a pun: plants grow, and "to grow on you" is to become liked.
    smug=NP_("Pip", "Ooh, I'm growing on you."),
    gleeful=NP_("Pip", "I won? I won!"),
    beaten=NP_("Pip", "I need watering."),
)
GUPPY = Character(
    "Guppy",
    # Translators: Guppy is a fish that forgets everything at once.
    greeting=NP_("Guppy", "Hello! Have we met? Hello!"),
    calm=NP_("Guppy", "Nice board. Is it new?"),
    # Translators: a pun: deep water, and a task that is too hard.
    worried=NP_("Guppy", "I'm out of my depth."),
    smug=NP_("Guppy", "Oh, you forget things too?"),
    gleeful=NP_("Guppy", "Hooray! What for?"),
    # Translators: it forgets in the middle of the word "this".
    beaten=NP_("Guppy", "I'll never forget th... Hello!"),
)
RIVET = Character(
    "Rivet",
    # Translators: Rivet is a robot that talks like an error message or a helpline.
    greeting=NP_("Rivet", "I have read half the manual."),
    calm=NP_("Rivet", "Computing. Please hold."),
    worried=NP_("Rivet", "Warning. Warning."),
    smug=NP_("Rivet", "User error detected."),
    gleeful=NP_("Rivet", "Ha. Ha. Ha. End of laugh."),
    beaten=NP_("Rivet", "Is this under warranty?"),
)
JINX = Character(
    "Jinx",
    # Translators: Jinx is an unlucky cat. Cats push things off tables, and marks leave this board.
    greeting=NP_("Jinx", "I knock things off boards."),
    # Translators: Jinx can't remember which mark is the oldest.
    calm=NP_("Jinx", "Which came first, again?"),
    # Translators: a pun: a cat's tail, and "stop chasing me".
    worried=NP_("Jinx", "Get off my tail."),
    smug=NP_("Jinx", "Bad luck. That was me."),
    # Translators: a cat's proverbial lives, against the player's three. Use your own number.
    gleeful=NP_("Jinx", "I have nine lives. You?"),
    beaten=NP_("Jinx", "I meant to do that."),
)
TORO = Character(
    "Toro",
    # Translators: Toro is a bull. A pun: bulls charge straight, and a straight line wins.
    greeting=NP_("Toro", "I only run in straight lines."),
    calm=NP_("Toro", "Go on. Wave the cape."),
    worried=NP_("Toro", "Stand still, will you!"),
    smug=NP_("Toro", "Now I charge."),
    gleeful=NP_("Toro", "Trampled!"),
    beaten=NP_("Toro", "Who put that wall there?"),
)
WISP = Character(
    "Wisp",
    # Translators: Wisp is the ghost of a mark that vanished.
    greeting=NP_("Wisp", "I was somebody's oldest mark."),
    calm=NP_("Wisp", "We all fade in the end."),
    # Translators: a pun: ghosts are transparent, and the player has guessed its plan.
    worried=NP_("Wisp", "You can see through me?"),
    # Translators: a pun: ghosts haunt, and "you will regret it".
    smug=NP_("Wisp", "That move will haunt you."),
    gleeful=NP_("Wisp", "Boo."),
    # Translators: it has died once already.
    beaten=NP_("Wisp", "Not again..."),
)
SAGE = Character(
    "Sage",
    # Translators: Sage is an owl, and a strict teacher.
    greeting=NP_("Sage", "I stayed up all night for this."),
    # Translators: what a maths teacher says: write down every step.
    calm=NP_("Sage", "Show your working."),
    # Translators: a pun: "who" sounds like an owl's hoot.
    worried=NP_("Sage", "Who taught you that? Who?"),
    smug=NP_("Sage", "A common mistake."),
    gleeful=NP_("Sage", "Class dismissed."),
    # Translators: a pun: the top grade at school, and the marks on the board.
    beaten=NP_("Sage", "Full marks. How vexing."),
)
TUSK = Character(
    "Tusk",
    # Translators: Tusk is an elephant. They are said never to forget, and to fear mice.
    greeting=NP_("Tusk", "One of us never forgets."),
    calm=NP_("Tusk", "I recall every move."),
    worried=NP_("Tusk", "Was that a mouse?"),
    smug=NP_("Tusk", "I shall remember that one."),
    # Translators: a pun: a fanfare, and an elephant's call.
    gleeful=NP_("Tusk", "Sound the trumpet!"),
    beaten=NP_("Tusk", "Let us forget this."),
)
MARROW = Character(
    "Marrow",
    # Translators: Marrow is a skeleton king.
    greeting=NP_("Marrow", "One wrong move is all I ask."),
    calm=NP_("Marrow", "I can wait. I have waited."),
    # Translators: a pun: it is all bones, and "I have a bad feeling".
    worried=NP_("Marrow", "I feel it in my bones."),
    smug=NP_("Marrow", "There it was."),
    gleeful=NP_("Marrow", "Kneel."),
    beaten=NP_("Marrow", "Take the crown. It itches."),
)
AEON = Character(
    "Aeon",
    # Translators: Aeon, the last opponent, is as old as time and goes round for ever.
    greeting=NP_("Aeon", "I have seen every game end."),
    calm=NP_("Aeon", "This has all happened before."),
    worried=NP_("Aeon", "This has not happened before."),
    smug=NP_("Aeon", "And so it goes round."),
    gleeful=NP_("Aeon", "Again. For ever."),
    beaten=NP_("Aeon", "So that is an ending."),
)
# Translators: the ending, when the player has won. There is room for 50 letters.
LAST_WORDS = NP_("Aeon", "Round and round, and you found the way out.")
