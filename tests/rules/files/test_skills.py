"""Skills, statuses and their effects in TOML and links."""

import pytest

from tests.support import ring
from tests.support.plug_ins import installed
from tests.support.sheets import read, refusal
from threefronts.rules import export
from threefronts.rules.language import speaking

BOUT = """
game = "ring"
combatant = [{ name = "Al", team = "Red", hp = 9, skills = "Brand" }, { name = "Bo", team = "Blue", hp = 9 }]

[[status]]
name = "Burning"
lasts = 3
effects = [{ when = "turn_end", does = "damage", amount = "1d4", to = "self" }]

[[skill]]
name = "Brand"
effects = [
    { when = "hit", if = "damage > 0", does = "status", what = "Burning", to = "other" },
    { when = "hit", does = "heal", amount = "damage/2" },
]
"""


@pytest.fixture(autouse=True, scope="module")
def ring_installed():
    with installed(ring=ring.GAME):
        yield


def test_a_status_has_its_own_table_and_an_effect_its_own_line():
    bout, _remarks = read(BOUT, "a.toml")
    brand, burning = bout.own_skills
    assert (str(brand.effects[0].only_if), burning.is_status, burning.lasts) == ("damage > 0", True, 3)
    written = export(bout, "toml").content.decode()
    assert written.startswith("format = 2\n")
    assert BOUT[BOUT.index("[[status]]") : BOUT.index("effects")] in written
    assert '\n    { when = "hit", does = "heal", amount = "damage/2" },\n' in written
    assert read(written, "a.toml")[0] == bout


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("damage/2", "2d6+", "skill 1 (Brand): effect 2: amount: “2d6+” is not an amount."),
        ('amount = "1d4", ', "", "status 1 (Burning): effect 1: amount: The effect “Direct damage” needs"),
        (
            'does = "heal"',
            'dose = "heal"',
            "skill 1 (Brand): effect 2: Unknown key “dose”. Did you mean “does”?",
        ),
        ('if = "d', 'only_if = "a", if = "d', "effect 1: only_if: The key “only_if” is given twice."),
        ("damage/2", "powr", "Brand: effect 2: amount: Nobody here has “powr”. Did you mean “Power”?"),
        ("damage > 0", "powr > 0", "Brand: effect 1: only_if: Nobody here has “powr”."),
        ('what = "Burning"', 'what = "Burnin"', "effect 1: what: No status is called “Burnin”. Did you mean"),
        ('name = "Burning"', 'name = "brand"', "status 1 (brand): name: The name “brand” is used twice."),
        ('game = "ring"', 'format = 3\nnovelty = 1\ngame = "ring"', "Format 3 needs a newer Three Fronts."),
    ],
)
def test_an_error_names_the_skill_the_effect_and_the_key(old, new, message):
    assert message in refusal(BOUT.replace(old, new), "a.toml")


def test_a_japanese_error_gives_the_key_as_it_is_typed():
    with speaking("ja"):
        assert "（amount）: " in refusal(BOUT.replace("damage/2", "2d6+"), "a.toml")
