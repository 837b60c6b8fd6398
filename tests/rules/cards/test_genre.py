"""Ten skills of the kind that such games have, listed before the vocabulary was tried on them. Seven fit.

These do not: two weapons (two attacks, each with a card of its own), a counter (an attack of one's own after
a dodge), and a knockback (the target is pushed one row back).
"""

from tests.rules.cards.drill import FREE, kinds, lost, with_own
from threefronts.rules.cards import moves, turn
from threefronts.rules.cards.deck import card
from threefronts.rules.cards.scene import Scene
from threefronts.rules.core.script import Line
from threefronts.rules.effects.choices import Invoke

DECLARED = {"when": "attack_card", "does": "declare"}
ON_A_WOUND = {"when": "hit", "only_if": "damage > 0"}


def swing(*effects, base=FREE):
    """Aki's 9 + 7 against the ogre's 7 + 6, with a skill on clubs."""
    scene = Scene(with_own("Aki", *effects, base=base, suit="clubs"))
    return scene.attack("Aki", "Ogre", "7♣ 6♣", using="Own")


def test_armor_break():
    scene = swing(DECLARED, ON_A_WOUND | {"does": "stat", "what": "armor block", "amount": -2, "to": "other"})
    assert scene.attack("Aki", "Ogre", "7♣ 6♣").lost("Ogre") == 3 + 5


def test_shadow_stitch():
    scene = swing(DECLARED, ON_A_WOUND | {"does": "lose_go", "to": "other"})
    assert "effect-go-lost" in kinds(scene.bid({"Ogre": "K♠"}).end_turn())


def test_back_to_the_wall():
    desperate = {"when": "before_check", "only_if": "attack, hp*2 <= max_hp", "does": "bonus", "amount": 4}
    scene = Scene(with_own("Aki", desperate)).attack("Aki", "Ogre", "7♣ 6♣")
    assert scene.set_hp("Aki", 10).attack("Aki", "Ogre", "7♣ 6♣").lost("Ogre") == 3 + 7


def test_card_sharp():
    scene = Scene(with_own("Aki", {"when": "after_check", "does": "reroll"}, uses=1))
    aki, ogre = scene.who("Aki"), scene.who("Ogre")
    lines = [Line("action", aki, moves.Attack("physical", ogre)), Line("effect", aki, Invoke("Own"))]
    lines += [Line("draw", None, card(one)) for one in ("2♠", "10♥", "6♣")]
    scene.play(lambda state, table: turn.act(state, table, [aki]), lines)
    assert scene.lost("Ogre") == 19 - 13


def test_holy_smite():
    smite = {"when": "attack_card", "only_if": "other.undead", "does": "scale_damage", "amount": 200}
    assert swing(smite, base=FREE.with_combatant("Ogre", tags="undead")).lost("Ogre") == 3 * 2


def test_draining_blade():
    scene = Scene(with_own("Aki", DECLARED, ON_A_WOUND | {"does": "heal", "amount": "damage/2"}))
    scene.set_hp("Aki", 10).attack("Aki", "Ogre", "10♣ 2♣", using="Own")
    assert lost(scene, "Ogre", "Aki") == (10, 5)


def test_guts():
    guts = {
        "when": "taking_damage",
        "only_if": "damage >= hp",
        "does": "less_damage",
        "amount": "damage-hp+1",
    }
    scene = Scene(with_own("Aki", guts, uses=1, use="automatic")).set_hp("Aki", 4)
    assert scene.attack("Ogre", "Aki", "10♣ 2♣").lost("Aki") == 19
    assert scene.attack("Ogre", "Aki", "10♣ 2♣").lost("Aki") == 20
