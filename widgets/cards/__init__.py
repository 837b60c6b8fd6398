"""The card game's board, words, lessons and chapter widgets."""
