"""A game's own sample, with skills of a test's, and so much HP that nobody falls by chance."""

import pytest

from threefronts.rules import sample
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.widgets.guide import guide_for

every_arena = pytest.mark.parametrize("game_id", [one for one in game_ids() if game_by_id(one).arena])


def bout(game_id, *skills, hp=500, **keys):
    """Everyone has these skills and keys, and no other skills."""
    document = write_document(sample(game_id, guide_for(game_id).default_sample))
    held = [skill["name"] for skill in skills if not skill.get("is_status")]
    combatants = [one | {"hp": hp, "skills": held} | keys for one in document["combatant"]]
    return read_document(document | {"combatant": combatants, "skill": list(skills), "status": []})
