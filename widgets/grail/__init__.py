"""The Grail War game on the page: its board, words and exercises."""
