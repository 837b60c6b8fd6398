"""The Occult game's board, words and chapter widgets."""
