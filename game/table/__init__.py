"""Every game between people: on a couch or online, for two or for eight. No socket is opened here.

    table       what any screen can read of a table
    flow        how the host's table goes from stage to stage, with its `timekeeper`
    hosted      what a device can ask of the host's table, and at its `door`
    mirror      the same table at another copy, which follows the host's
    commands    who may do what at each stage
    view        what each device sees
    mode        a table on the board's screen

A *device* is the host's screen, a phone or another copy of the game. Each is known by a key.
"""
