"""Effects as every game shows them: in the log, in questions, and on the board."""
