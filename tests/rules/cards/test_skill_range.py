"""A skill's own range, which keeps Charge to the nearest row."""

from dataclasses import replace

import pytest

from threefronts.rules import InputError, sample
from threefronts.rules.cards import odds, tactics
from threefronts.rules.cards.choices import SKILL
from threefronts.rules.cards.class_skills import Play, hand_plays
from threefronts.rules.cards.deck import card
from threefronts.rules.cards.moves import Attack, NoSkill, UseSkills
from threefronts.rules.cards.scene import Scene
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState

DRILL = sample("cards", "drill")
REN, OGRE = DRILL.who("Ren"), DRILL.who("Ogre")
IN_FRONT = DRILL.with_combatant("Ren", row=1).with_combatant("Goro", row=2)
BLOW = Play(REN, "attack", "physical", OGRE, card("8♠"))


def knowing(encounter, **keys):
    return replace(encounter, own_skills=(Skill(name="Own", **keys),)).with_combatant("Ren", skills=["Own"])


def test_charge_is_refused_from_distance_2_and_the_tactics_do_not_try_it():
    far, near, charge = CardsState(DRILL), CardsState(IN_FRONT), UseSkills(("Charge",))
    refusal = dict(SKILL.offers(far, REN, BLOW))[charge]
    assert (refusal.reason, refusal.facts) == ("too-far", {"distance": 2, "range": 1})
    assert dict(SKILL.offers(near, REN, BLOW))[charge] is None
    assert [tactics.SENSIBLE["skill"](state, REN, BLOW) for state in (far, near)] == [NoSkill(), charge]
    with pytest.raises(InputError):
        Scene(DRILL).attack("Ren", "Ogre", "8♠ 5♥ 7♦", using="Charge")


def test_a_skill_with_no_range_hits_the_enemy_behind_from_any_distance():
    scene = Scene(knowing(DRILL, behind=True)).attack("Ren", "Ogre", "8♠ 5♥ 7♦", using="Own")
    assert (scene.lost("Ogre"), scene.lost("Goblin archer")) == (4, 5)


@pytest.mark.parametrize(("encounter", "counts"), [(DRILL, False), (IN_FRONT, True)], ids=["far", "near"])
def test_previews_and_the_hand_count_a_skill_only_within_its_range(encounter, counts):
    def mean(bonus):
        state = CardsState(knowing(encounter, bonus=bonus, range=1))
        return odds.preview(state, REN, Attack("physical", OGRE)).mean

    assert (mean(5) > mean(0)) == counts
    state = CardsState(knowing(encounter, from_hand=True, range=1))
    state.hands[REN] = [card("8♠")]
    assert bool(hand_plays(state, BLOW)) == counts
