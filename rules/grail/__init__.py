"""The Grail War game: any number of factions, a turn clock, and main and sub actions."""
