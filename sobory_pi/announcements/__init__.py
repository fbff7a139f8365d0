"""What the table tells the players, as data with no words in it.

There are three kinds: the `Result` that has just happened, the `Instruction`s that the players
must carry out on the board, and the open `Question`. Each output words them for itself.
"""
