"""Quick twins of a game's procedures, written from their own source, for simulation alone."""
