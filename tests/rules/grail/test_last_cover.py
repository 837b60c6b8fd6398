"""Covering by someone who has no go left to pay with."""

import pytest

from tests.support.grail import BLUE_FIRST, LISTED, RED_FIRST, A, B, encounter, fighter, waits
from threefronts.rules.core.script import scripted
from threefronts.rules.grail.refusals import cover_refusal

GUARD = fighter("Guard", "Red")
RED_WAITS = [LISTED, *waits("A", "Guard")]
FIRST_TURN = [*RED_FIRST, *RED_WAITS, *waits("B")]


@pytest.mark.parametrize(
    ("script", "rulings", "reason"),
    [
        ([*FIRST_TURN, *RED_FIRST, *RED_WAITS], {}, None),
        ([*FIRST_TURN, *RED_FIRST, *RED_WAITS], {"last_cover": "barred"}, "no-go-left"),
        ([*FIRST_TURN, *RED_FIRST, *RED_WAITS], {"last_cover": "barred", "no_limit": True}, None),
        ([*FIRST_TURN, *BLUE_FIRST], {"last_cover": "barred"}, None),
        ([*RED_FIRST, *RED_WAITS], {"last_cover": "barred"}, None),
    ],
    ids=["allowed", "barred", "no limit", "yet to go", "a turn to come"],
)
def test_it_is_barred_only_by_the_ruling_and_only_after_the_last_go(script, rulings, reason):
    fight = scripted(encounter(A, B, GUARD, **rulings), script)
    refusal = cover_refusal(fight.state, 2, 0)
    assert (refusal and refusal.reason) == reason


@pytest.mark.parametrize("ruling", ["allowed", "barred"])
def test_the_tactics_cover_for_free_only_where_it_is_allowed(ruling):
    frail, giant = A | {"hp": 1}, B | {"strength": 30}
    fighters = encounter(frail, giant, GUARD | {"hp": 999}, last_cover=ruling)
    fight = scripted(fighters, [*FIRST_TURN, *RED_FIRST, *RED_WAITS])
    fight.play_out()
    assert fight.state.hp[0] == (ruling == "allowed")
