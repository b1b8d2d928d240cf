"""Two to eight people at one board, with or without phones. Nothing here knows of a socket.

`play` keeps the state, `commands` says who may do what, and `view` what each of them sees. `mode`
joins the three for the board's screen, and `evening` carries the players from the lobby onward.
"""
