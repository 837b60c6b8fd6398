"""The fight table: a whole fight of any of the games, played on the engine."""
