"""The widgets of the Occult game's chapters."""
