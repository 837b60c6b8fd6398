"""The widgets of the card game's chapters."""
