"""The Occult game: three-phase rounds, reaction chains and opposed 2d6."""
