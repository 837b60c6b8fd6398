"""The Occult game on the page: its board, words and exercises."""
