"""The sparring practice, for scenarios with skills. Its figures, before the card:

        row lane  HP  power speed  block dodge
Aki      1   2    20    9     6      8     3     magic shield 1, resist 1
Goro     1   1    40   10     3     12     2     magic shield 0, resist 2
Ben      1   3    20    5     9      3     7
Chie     2   2    30    6     6      4     3     range 2, mana 4, spirit 6
Ren      2   1    40   10     8      7     4     range 2
Goblin   1   1    16    7     6      4     3
Ogre     1   2    32   11     3      7     0     mana 0, spirit 1
Archer   2   2    12    4     7      1     4     range 3
"""

from dataclasses import replace

from threefronts.rules import sample
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.table import REFUSED
from threefronts.rules.files.document import read_document, write_document

_SAMPLE = sample("cards", "drill")
DRILL = replace(_SAMPLE, combatants=tuple(replace(one, skills=()) for one in _SAMPLE.combatants))
"""With nobody's skills."""
FREE = DRILL.with_rulings(hate=False)
"""Its monsters attack whom they like."""
ARCHER = "Goblin archer"


def knowing(who, *skills, base=FREE, **keys):
    return Scene(base.with_combatant(who, skills=skills, **keys))


def with_own(who, *effects, base=FREE, **keys):
    """One fighter has a skill called Own."""
    document = write_document(base)
    document["skill"] = [*document.get("skill", ()), {"name": "Own", "effects": list(effects), **keys}]
    return read_document(document).with_combatant(who, skills=["Own"])


def lost(scene, *names):
    return tuple(map(scene.lost, names))


def hate(scene, monster, toward):
    return scene.state.hate[scene.who(monster)].get(scene.who(toward), 0)


def kinds(scene):
    return [event.kind for event in scene.events]


def attackers(scene):
    return [scene.encounter.combatants[e.facts["who"]].name for e in scene.events if e.kind == "attack"]


def refusal(scene):
    assert scene.events[-1].kind == REFUSED
    return scene.events[-1].facts["reason"]
