"""The widgets of the Grail War game's chapters."""
