"""The Grail War game on the page: its board, its words and its chapters' widgets."""
