"""Small Grail War encounters for tests."""

from itertools import product

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import Flag
from threefronts.rules.files.document import read_document
from threefronts.rules.grail.rulings import Rulings


def fighter(name, faction, role="servant", row="front", **keys):
    stats = {"hp": 30, "strength": 4, "agility": 3, "magic": 2, "luck": 1}
    return {"name": name, "faction": faction, "role": role, "row": row} | stats | keys


A, B = fighter("A", "Red"), fighter("B", "Blue")
RED_FIRST = [("initiative", "A", 12), ("initiative", "B", 4)]
BLUE_FIRST = [("initiative", "A", 4), ("initiative", "B", 12)]
LISTED = ("order", "A", "listed")
OURS = {
    "physical_attack": "dice + strength",
    "physical_defense": "dice + agility",
    "physical_damage": "margin + 2*strength - target.endurance",
    "magic_attack": "2d6 + magic + 神秘",
    "magic_defense": "8 + (magic+luck)/2",
    "magic_damage": "max(1, attack - defense + 1d4 - target.def)",
}
"""An attack rule that a group might enter. It is made up."""


def waits(*names):
    return [("action", name, "end") for name in names]


def hits(who, target, attack, defense, kind="physical"):
    return [
        ("action", who, ("attack", kind, target[1])),
        (kind, who, attack),
        ("defense", target[0], defense),
    ]


def encounter(*fighters, skills=(), draft=False, **rulings):
    document = {"game": "grail", "combatant": list(fighters), "rulings": rulings, "skill": list(skills)}
    return read_document(document, draft=draft)


def free_for_all(factions, **rulings):
    """A Servant and a Master in each faction."""
    servants = [fighter(f"S{n}", f"F{n}", strength=3 + n % 4, agility=n % 5) for n in range(factions)]
    masters = [fighter(f"M{n}", f"F{n}", "master", "rear", hp=12) for n in range(factions)]
    return encounter(*servants, *masters, **rulings)


def every_ruling(*names):
    """Each combination of the values of these rulings."""
    kinds = [keys_of(Rulings)[name].kind for name in names]
    values = [(False, True) if isinstance(kind, Flag) else kind.labels for kind in kinds]
    return [dict(zip(names, chosen, strict=True)) for chosen in product(*values)]


def on(when, does, amount=None, **keys):
    return {"when": when, "does": does, "amount": amount} | keys


def facts(played, kind):
    return [event.facts for event in played.events if event.kind == kind]


def results(played):
    """Of each check that was made, in order."""
    return [each["result"] for each in facts(played, "check")]
