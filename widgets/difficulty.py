"""How an encounter's difficulty is shown."""

from threefronts.rules.samples import DIFFICULTIES
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import Child

DIFFICULTY_TONES = {"easy": "good", "fair": "party", "hard": "warn", "deadly": "bad", "stalemate": "plain"}


def difficulty_chip(difficulty: str) -> Child:
    return difficulty and chip(DIFFICULTIES[difficulty], DIFFICULTY_TONES[difficulty])
