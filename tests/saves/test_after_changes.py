"""What readers saved still opens whole after the rules, the skills or the samples have changed."""

import json
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.saves.corpus import FIGHTS
from tests.saves.reading import Onlooker
from tests.support.outcomes import alterations
from threefronts.rules import Fight, sample
from threefronts.rules.core import registry
from threefronts.rules.core.fight import RESTART
from threefronts.rules.core.formula import altered
from threefronts.rules.core.keys import changed, keys_of
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.move import Move
from threefronts.rules.core.table import Decision, Offer
from threefronts.rules.files.saved_fight import read_fight, write_fight
from threefronts.rules.language import speaking

pytestmark = pytest.mark.parametrize("game_id", registry.game_ids())


class LetItGo(Move, verb="let-it-go"):
    pass


@contextmanager
def game_changed(game_id, skills=None, **members):
    game = registry.game_by_id(game_id)
    with pytest.MonkeyPatch.context() as patch:
        for name, member in (members | ({} if skills is None else {"skills": skills})).items():
            patch.setitem(vars(game), name, member)
        yield


@contextmanager
def every_formula_and_skill_changed(game_id):
    game = registry.game_by_id(game_id)
    numbers = [name for name, key in keys_of(game.skill_type).items() if isinstance(key.kind, Whole)]
    stronger = [
        changed(s, **{n: getattr(s, n) + 1 for n in numbers if getattr(s, n) > 1}) for s in game.skills
    ]
    assert tuple(stronger) != game.skills
    formulas = {formula: alterations(formula)["plus 3"] for formula in game.formulas.values()}
    with altered(formulas), game_changed(game_id, skills=tuple(stronger[1:])):
        yield


def saves(game_id, every=1):
    found = [stored for stored in FIGHTS if json.loads(stored["save"])["encounter"]["game"] == game_id]
    return found[::every]


def whole(fight):
    """Its cursor, the state at each mark, and the history as it is told."""
    marks = [(mark.step, mark.now.values, mark.events) for mark in fight.marks]
    full_hp = [combatant.max_hp for combatant in fight.encounter.combatants]
    return fight.cursor, fight.encounter.skills, full_hp, marks, fight.events, Onlooker(fight).log()


def test_both_formats_open_whole_after_every_formula_and_skill_has_changed(game_id):
    fights = {stored["name"]: read_fight(stored["save"]) for stored in saves(game_id)}
    expected = {name: (whole(fight), write_fight(fight)) for name, fight in fights.items()}
    restarts = 0
    with every_formula_and_skill_changed(game_id):
        for stored in saves(game_id):
            as_it_was, format_2 = expected[stored["name"]]
            assert whole(read_fight(stored["save"])) == as_it_was, stored["name"]
            fight = read_fight(format_2)
            assert whole(fight) == as_it_was, stored["name"]
            restarts += fight.question is RESTART
            history = fight.steps(0, fight.step - 1)
            fight.finish_step()
            assert fight.steps(0, len(history) - 1) == history
    assert restarts < len(fights) / 2


def test_format_2_needs_no_engine_to_show_each_mark(game_id):
    def other_rules(state, table):
        table.entered("anything", 0)

    for stored in saves(game_id, every=4):
        with speaking(stored["language"]):
            saved = write_fight(fight := read_fight(stored["save"]))
            fight.seek(len(fight.marks) - 1)
            log = Onlooker(fight).log()
            with game_changed(game_id, step=other_rules):
                fight = read_fight(saved)
                for cursor, mark in enumerate(stored["marks"]):
                    fight.seek(cursor)
                    assert (fight.state.hp, fight.step) == (mark["hp"], mark["step"])
                assert Onlooker(fight).log() == log


def test_a_tape_of_format_1_passes_on_a_question_that_it_never_asked(game_id):
    step = registry.game_by_id(game_id).step
    novelty = Decision("novelty", "", lambda state, who, about: [Offer(LetItGo())], skip=LetItGo())

    def curious_step(state, table):
        table.choose(novelty, 0, None)
        step(state, table)

    with game_changed(game_id, step=curious_step):
        for stored in saves(game_id, every=2):
            marks = read_fight(stored["save"]).marks
            assert [m.now.values["over"] for m in marks] == [m["over"] for m in stored["marks"]], stored[
                "name"
            ]
            assert [m.now.values["hp"] for m in marks] == [m["hp"] for m in stored["marks"]], stored["name"]


def test_a_skill_keeps_its_place_when_its_translated_name_goes_to_another(game_id):
    game = registry.game_by_id(game_id)
    skill, other = game.skills[:2]
    spelled = game.catalog.later(skill.name).in_language("ja")
    fight = Fight(
        sample(game_id, "first-fight" if game_id == "grail" else "duel").with_combatant(0, skills=[spelled])
    )
    saved = write_fight(fight)
    with game_changed(game_id, skills=(replace(other, name=spelled),)):
        assert read_fight(saved).encounter.skills[0] == (skill,)
