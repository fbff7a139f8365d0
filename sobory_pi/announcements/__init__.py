"""What the table tells the players, as data with no words in it.

The main kinds are the `Result` that has just happened, the `Instruction`s that the players must
carry out on the board, and the open `Question`. `slides` puts what follows an action in order.
Each output words all of it for itself.
"""
