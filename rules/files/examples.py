"""The skills that a workbook's template shows, for a GM to type over."""

from dataclasses import replace

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def with_examples(encounter: AnyEncounter) -> AnyEncounter:
    """Nobody has them, so they change no figure. A game without effects gets none."""
    game = game_of(encounter)
    if not game.arena:
        return encounter
    smoldering = _("Smoldering")
    brand = [
        {"when": "hit", "does": "status", "what": smoldering, "to": "other"},
        {"when": "hit", "does": "heal", "amount": 2},
    ]
    burn = {"when": "turn_end", "does": "damage", "amount": "1d4", "to": "self"}
    examples = [
        {"name": _("Ember brand"), "text": _("An example with two effects."), "uses": 2, "effects": brand},
        {
            "name": _("Ventriloquism"),
            "text": _("An example with only text, which the GM applies."),
            "uses": 1,
        },
        {"name": smoldering, "is_status": True, "lasts": 3, "effects": [burn]},
    ]
    return replace(encounter, own_skills=(*encounter.own_skills, *game.read_skills(examples)))
