"""Small encounters and script lines for the Occult game's tests."""

from threefronts.rules.core.script import scripted
from threefronts.rules.files.document import read_document

PASS = ("pass",)
DONE = ("done",)
SWING = ("attack", "physical")


def fighter(name, side, row="front", **keys):
    return {"name": name, "side": side, "row": row, "hp": 40, "weapon_damage": "2d6"} | keys


def hero(name, row="front", **keys):
    return fighter(name, "party", row, **keys)


def foe(name, row="front", **keys):
    return fighter(name, "enemy", row, **keys)


def encounter(*combatants, skills=(), **rulings):
    document = {"game": "occult", "combatant": list(combatants), "skill": list(skills), "rulings": rulings}
    return read_document(document)


def use(name, *aim):
    return ("use", name, *aim)


def hit(attacker, defender, damage=None):
    """Rolls with which an attack at even stats hits."""
    rolls = [("attack", attacker, 12), ("defense", defender, 2)]
    return rolls if damage is None else [*rolls, ("damage", attacker, damage)]


def idle(*names):
    return [("action", name, PASS) for name in names]


def refusals(fight):
    """The rule that refuses each illegal move on offer."""
    return {move.words: refusal.rule for move, refusal in fight.question.offers(fight.state) if refusal}


def asked(fight):
    return fight.question.purpose, fight.encounter.combatants[fight.question.who].name


def statuses(state, who):
    return set(state.statuses_of(who))


def uses_left(state, who, name):
    return state.uses_left(who, state.encounter.skill(name))


def on(when, does, amount=None, **keys):
    return {"when": when, "does": does} | ({} if amount is None else {"amount": amount}) | keys


def skill(name, *effects, **keys):
    return {"name": name, "effects": list(effects)} | keys


def play(scene, *lines):
    """A scripted fight. Each of `lines` is one line, or a list of them."""
    return scripted(scene, [line for each in lines for line in (each if isinstance(each, list) else [each])])


def act(name, move=SWING):
    return ("action", name, use(move) if isinstance(move, str) else move)


def swing(attacker, defender, damage, move=SWING):
    return [act(attacker, move), *hit(attacker, defender, damage)]
