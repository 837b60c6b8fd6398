"""Ten staples of the genre, made up before trying whether they fit. These six do, as data alone.

The other four have no verb: a rage that bars Support and fleeing, a wound that cannot be healed, rising
again after a fall, and taking over another faction's Servant.
"""

from tests.support.grail import A, B, encounter, facts, fighter, on, results
from threefronts.rules.grail.scene import Scene


def holding(*effects, statuses=(), others=(), **keys):
    skills = [{"name": "S", "effects": list(effects)} | keys, *statuses]
    return Scene(encounter(A | {"skills": ["S"]}, B, *others, skills=skills))


def test_surviving_one_lethal_blow():
    last_stand = on("taking_damage", "less_damage", "damage-hp+1", only_if="damage >= hp")
    scene = holding(last_stand, uses=1, use="automatic")
    assert [scene.refresh().physical("B", "A", [16, 2]).state.hp[0] for _blow in range(3)] == [12, 1, 0]


def test_shrugging_off_lesser_magic():
    scene = holding(on("taking_damage", "scale_damage", 0, only_if="magic, damage <= 10"))
    assert [scene.refresh().magic("B", "A", [dice, 2]).state.hp[0] for dice in (10, 11)] == [30, 19]


def test_inspiring_allies():
    scene = holding(on("before_check", "bonus", 1, whose="ally", what="attack"), others=[fighter("C", "Red")])
    assert results(scene.physical("C", "B", [5, 9]).physical("A", "B", [5, 9])) == [10, 13, 9, 13]


def test_pouring_mana_into_a_blow():
    scene = holding(on("dealing_damage", "more_damage", "magic", what="physical"), cost=3, paid_in="hp")
    assert scene.ready("A", "S", "dealing_damage").physical("A", "B", [10, 8]).state.hp == [27, 30 - (6 + 2)]


def test_staying_hidden_until_one_attacks():
    effects = [on("always", "untargetable"), on("before_check", "cure", what="Hidden", only_if="attack")]
    hidden = {"name": "Hidden", "is_status": True, "effects": effects}
    scene = holding(on("fight_start", "status", what="Hidden", to="self"), statuses=[hidden]).initiative(
        [9, 4]
    )
    assert facts(scene.physical("B", "A"), "refused")
    assert scene.physical("A", "B", [2, 9]).physical("B", "A", [10, 8]).state.hp == [24, 30]


def test_a_gaze_that_petrifies_and_does_no_harm():
    gaze = on("action", "attack", what="magic"), on("dealing_damage", "scale_damage", 0)
    stone = on("hit", "lose_go", to="other"), on("hit", "stat", -2, what="agility", to="other", lasts=2)
    state = holding(*gaze, *stone).skill("A", "S", ["B"], [10, 8]).state
    assert (state.hp, state.sheets[1].agility, state.lasting[0].does) == ([30, 30], 1, "lose_go")
