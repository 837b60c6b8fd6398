from random import Random

import pytest

from tests.support.occult import foe, hero
from tests.support.random_skills import with_random_skills
from threefronts.rules import Fight, odds_table
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.occult.manifest import GAME
from threefronts.rules.occult.vocabulary import VOCABULARY
from threefronts.widgets.guide import guide_for
from threefronts.widgets.narration import narrate

GUIDE = guide_for("occult")
SEEDS = range(10)


def random_encounter(seed):
    random = Random(seed)
    cast = [
        make(name, row, hp=14, essence=5, skills=[skill.name for skill in random.sample(GAME.skills, 2)])
        for make, names in ((hero, "AB"), (foe, "XY"))
        for name, row in zip(names, ("front", "rear"), strict=True)
    ]
    return with_random_skills(random, VOCABULARY, {"game": "occult", "combatant": cast}, read_document, 8)


@pytest.mark.parametrize("seed", SEEDS)
def test_random_skills_end_save_and_reload(seed):
    encounter = random_encounter(seed)
    assert read_document(write_document(encounter)) == encounter
    assert all(attack.damage.lowest >= 0 for attack in odds_table(encounter))
    assert all(GAME.token(encounter, who).commands for who in range(4))
    fight = Fight(encounter, seed)
    for _n in range(8):
        fight.next()
    fight = read_fight(write_fight(fight))
    fight.play_out()
    simulated = QuickTable(encounter).play(seed)
    assert fight.state.over or fight.state.cycle > 100
    assert (fight.state.winner, fight.state.hp) == (simulated.winner, simulated.hp) or not simulated.over
    assert narrate(fight)


@pytest.mark.parametrize("seed", SEEDS)
def test_any_use_of_random_skills_can_be_asked_about_drawn_and_told(seed):
    random, fight = Random(seed), Fight(random_encounter(seed), seed)
    fight.controlled = set(range(4))
    for _n in range(40):
        if not (question := fight.question):
            break
        state = fight.state
        assert GUIDE.ask(question, state)
        assert GUIDE.board(state, range(len(state.hp)), question.who)
        assert all(0 <= hp <= sheet.hp for hp, sheet in zip(state.hp, state.sheets, strict=True))
        if not question.decision:
            fight.next()
            continue
        offers = list(question.offers(state))
        assert all(GUIDE.name_move(question, state, move)[1] for move, _refusal in offers)
        assert all(GUIDE.refuse(refusal, state.encounter) for _move, refusal in offers if refusal)
        move = random.choice([move for move, refusal in offers if not refusal])
        GAME.preview(state, question.who, move)
        fight.answer(move)
    assert narrate(read_fight(write_fight(fight))) == narrate(fight)
