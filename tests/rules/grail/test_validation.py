import pytest

from tests.support.grail import A, B, encounter, fighter, free_for_all
from threefronts.rules import InputError
from threefronts.rules.grail.formulas import servant_hp, trooper_damage
from threefronts.rules.grail.roster import turn_limit


@pytest.mark.parametrize(
    ("fighters", "rule", "who"),
    [
        ([], "grail.start", None),
        ([A], "grail.start", None),
        ([A | {"alliance": "x"}, B | {"alliance": "x"}], "grail.start", None),
        ([A, B | {"row": "rear"}], "grail.placement", 1),
        ([A, B | {"role": "trooper"}], "grail.defeat", 1),
        ([A | {"alliance": "x"}, fighter("C", "Red", alliance="y"), B], "grail.alliance", 1),
        ([A | {"alliance": "x"}, fighter("C", "Red"), B], "grail.alliance", 1),
        ([A, fighter("C", "Green", alliance="Red"), B], "grail.alliance", 1),
    ],
)
def test_an_encounter_that_cannot_be_fought_names_the_rule(fighters, rule, who):
    with pytest.raises(InputError) as error:
        encounter(*fighters)
    assert (error.value.rule, error.value.who) == (rule, who)


def test_an_alliance_may_be_named_for_one_of_its_own_factions():
    met = encounter(A | {"alliance": "Red"}, fighter("C", "Green", alliance="Red"), B)
    assert [combatant.team for combatant in met.combatants] == ["Red", "Red", "Blue"]


def test_only_healing_has_a_timing():
    with pytest.raises(InputError, match="must be a main action"):
        encounter(A, B, skills=[{"name": "Odd", "effect": "magic", "timing": "go_end"}])


@pytest.mark.parametrize(("rounding", "turns"), [("up", [2, 3, 3, 4, 4, 4]), ("down", [2, 2, 3, 3, 4, 4])])
def test_the_limit_for_two_to_seven_factions(rounding, turns):
    assert [turn_limit(free_for_all(n, turn_rounding=rounding)).result for n in range(2, 8)] == turns


@pytest.mark.parametrize(("count", "turns"), [("separately", 3), ("as_one", 2)])
def test_how_allies_count_toward_the_limit(count, turns):
    met = encounter(A | {"alliance": "x"}, fighter("C", "Green", alliance="x"), B, allies_count=count)
    assert turn_limit(met).result == turns


def test_the_small_sums():
    assert (trooper_damage(5), servant_hp(endurance=5, strength=6, magic=3, agility=4)) == (2, 38)
