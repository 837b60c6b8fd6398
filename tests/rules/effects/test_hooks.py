"""What a game's own procedures may ask of the machinery."""

from dataclasses import replace

from tests.rules.effects.test_firing import AMY, ANN, BOB, Bout, document, on, skill
from tests.support import ring
from threefronts.rules.core.script import Line
from threefronts.rules.effects import moments, odds
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.playbook import GIVEN_AWAY, RECEIVED, Borne, status_named
from threefronts.rules.files.document import read_document


def test_a_skill_that_changes_hands_takes_its_effects_along(monkeypatch):
    state = Bout(skill(on("always", "stat", 2, what="power"), on("always", "bonus", 3))).state
    handed = [Borne(ANN, "Trick", GIVEN_AWAY, "", 0), Borne(AMY, "Trick", RECEIVED, "", 0)]
    monkeypatch.setattr(ring.Ring, "borne", lambda state: handed)
    state.take_up(state.encounter)
    assert [state.sheets[who].power for who in (ANN, AMY)] == [1, 3]
    assert [odds.check_bonus(state, who, BOB).mean for who in (ANN, AMY)] == [0, 3]


def test_a_skill_declared_against_a_foe_asks_which_ally_it_is_for():
    bout = Bout(skill(on("action", "heal", 4, to="ally")))
    bout.state.hp = [10] * 4
    trick = bout.encounter.skill("Trick")
    bout.play(
        lambda state, table: moments.put_in_use(state, table, ANN, trick, "action", BOB),
        [Line("effect", ANN, Invoke("Trick", 1, AMY))],
    )
    assert bout.state.hp == [10, 14, 10, 10]


def test_a_skill_does_not_hide_a_built_in_status():
    status = ring.Skill(name="Trick", is_status=True)
    encounter = replace(read_document(document(skill(on("always", "bonus", 1)))), built_in_skills=(status,))
    assert status_named(encounter, "trick") is status
