"""What goes on from one fight to the next, a kind at a time, and what a rest gives back."""

import json
from dataclasses import replace

import pytest

from threefronts.rules import Adventure, Fight, InputError, export, sample
from threefronts.rules.adventure.rest import Rest
from threefronts.rules.core.quick_table import QuickTable
from threefronts.rules.files.document import read_document
from threefronts.rules.files.load import read_encounter
from threefronts.rules.occult.costs import hand_over
from threefronts.widgets.prep import draft

REN, SAE = 0, 1
CAMP = read_document(
    {
        "game": "occult",
        "combatant": [
            {"name": "Ren", "side": "party", "row": "front", "hp": 26, "essence": 6, "weapon_damage": "2d6"}
            | {"skills": "Herbal Tonic, Herbal Tonic, Sacred Sword, Second Wind, Katana"},
            {"name": "Sae", "side": "party", "row": "rear", "hp": 15, "essence": 10, "counters": "omens 4"},
            {
                "name": "Oni",
                "side": "enemy",
                "row": "front",
                "hp": 30,
                "weapon_damage": "2d6",
                "counters": "dread 0",
            },
        ],
        "skill": [{"name": "Second Wind", "effect": "heal", "dice": "1d6", "uses": 2}],
    }
)


def after_a_hard_fight(rest=""):
    adventure = Adventure.of([CAMP, CAMP], rest)
    fight = Fight(adventure.encounters[0], 1)
    fight.correct(REN, "hp", 7)
    fight.correct(REN, "essence", 1)
    fight.set_counter(SAE, "omens", 1)
    for skill, left in (("Herbal Tonic", 1), ("Sacred Sword", 0), ("Second Wind", 0)):
        fight.set_uses(REN, skill, left)
    fight.give_status(REN, next(skill for skill in CAMP.built_in_skills if skill.is_status).name)
    fight.correct(SAE, "hp", 0)
    fight.correct(2, "hp", 0)
    return adventure.after(0, fight.state)


def at_the_start(encounter):
    state = Fight(encounter, 2).state
    uses = [state.uses_left(REN, encounter.skill(n)) for n in ("Herbal Tonic", "Sacred Sword", "Second Wind")]
    assert not state.lasting
    return state.hp, state.essence[REN], state.counters_of(SAE)["omens"], uses


@pytest.mark.parametrize(
    ("rest", "expected"),
    [
        ("", ([7, 0, 30], 1, 1, [1, 0, 2])),
        ("5", ([12, 0, 30], 1, 1, [1, 0, 2])),
        ("hp=99, 精気=50%", ([26, 0, 30], 4, 1, [1, 0, 2])),
        ("fallen", ([7, 1, 30], 1, 1, [1, 0, 2])),
        ("hp 50%, fallen, counters=all, essence=2", ([20, 7, 30], 3, 4, [1, 0, 2])),
        ({"uses": ["sacred sword"]}, ([7, 0, 30], 1, 1, [1, 1, 2])),
        ("uses", ([7, 0, 30], 1, 1, [4, 1, 2])),
        ("all", ([26, 15, 30], 6, 4, [4, 1, 2])),
    ],
)
def test_what_is_spent_stays_spent_until_a_rest_gives_it_back(rest, expected):
    assert at_the_start(after_a_hard_fight(rest)) == expected
    assert Rest.read(Rest.read(rest).written()) == Rest.read(rest)


@pytest.mark.parametrize("to", ["toml", "xlsx"])
def test_a_carried_encounter_is_saved_like_any_other(to):
    carried = after_a_hard_fight()
    name, content, _left_out = export(carried, to)
    assert at_the_start(read_encounter(name, content, report=lambda report: None)) == at_the_start(carried)


def test_a_piece_for_an_online_table_has_what_is_left():
    piece = json.loads(export(after_a_hard_fight(), "ccfolia").content.splitlines()[REN])
    assert [(each["value"], each["max"]) for each in piece["data"]["status"][:2]] == [(7, 26), (1, 6)]


def test_what_is_spent_follows_a_skill_that_is_renamed_or_taken_away():
    spent = CAMP.with_combatant("Ren", used_up="Second Wind, Herbal Tonic")
    renamed = draft.with_skill(spent, 0, replace(spent.own_skills[0], name="Breather"))
    assert Fight(renamed).state.used == {REN: {"Breather": 1, "Herbal Tonic": 1}}
    assert Fight(draft.without_skill(spent, 0).with_combatant("Ren", skills="")).state.used == {}


def test_items_and_gear_stay_with_whoever_was_handed_them():
    adventure = Adventure.of([CAMP, CAMP])
    state, table = Fight(adventure.encounters[0], 1).state, QuickTable(CAMP)
    state.spend(REN, CAMP.skill("Sacred Sword"))
    for item in ("Herbal Tonic", "Sacred Sword", "Katana"):
        hand_over(state, table, REN, item, SAE)
    following = adventure.after(0, state)
    assert following["Ren"].skills == ("Herbal Tonic", "Herbal Tonic", "Second Wind")
    assert following["Sae"].skills == ("Herbal Tonic", "Sacred Sword", "Katana")
    state, tonic, sword = Fight(following, 1).state, CAMP.skill("Herbal Tonic"), CAMP.skill("Sacred Sword")
    assert [state.uses_left(*each) for each in ((REN, tonic), (SAE, tonic), (SAE, sword))] == [3, 1, 0]


def test_a_counter_that_a_foe_left_goes_on_without_the_foe():
    adventure = Adventure.of([CAMP, CAMP.with_combatant("Oni", counters="")])
    state = Fight(adventure.encounters[0], 1).state
    state.set_counter(REN, "dread", 2)
    assert Fight(adventure.after(0, state), 1).state.counters_of(REN) == {"dread": 2}


def test_command_seals_stay_spent_and_skills_for_a_fight_renew():
    adventure = Adventure.of([sample("grail", "seals")] * 3)
    encounter = adventure.encounters[0]
    for index, seals in enumerate((2, 0)):
        fight = Fight(encounter, 1)
        fight.set_counter(1, "seals", seals)
        fight.set_uses(0, "Instinct B", 0)
        state = Fight(encounter := adventure.after(index, fight.state), 1).state
        assert (state.counters_of(1)["seals"], state.uses_left(0, encounter.skill("Instinct B"))) == (
            seals,
            2,
        )
    assert adventure.after(2, state) is None


def test_a_latecomer_goes_on_in_a_free_place_and_a_guest_stays_behind():
    duel = sample("cards", "duel")
    hero = next(one for one in duel.combatants if one.side == "party")
    adventure = Adventure.of([duel, duel])
    first, guide = adventure.stages[0], replace(hero, name="Guide", row=3)
    first = replace(
        first, encounter=replace(first.encounter, combatants=(*first.encounter.combatants, guide))
    )
    adventure = replace(adventure, stages=(first, adventure.stages[1]))
    fight = Fight(adventure.encounters[0], 1)
    fight.join(replace(hero, name="Twin", row=2))
    state = fight.state
    state.take_up(state.encounter.with_combatant("Twin", row=hero.row))
    following = adventure.after(0, state)
    assert [one.name for one in following.combatants if one.side == "party"] == [hero.name, "Twin"]
    Fight(following, 1).play_out()


def test_the_wiped_out_cannot_go_on():
    adventure = Adventure.of([CAMP, CAMP])
    fight = Fight(adventure.encounters[0], 1)
    fight.correct(SAE, "hp", 0)
    fight.correct(REN, "hp", 0)
    with pytest.raises(InputError, match="Nobody in the party is left standing"):
        adventure.after(0, fight.state)
    assert adventure.with_rest("fallen").after(0, fight.state)["Ren"].current_hp == 1


def test_the_party_is_kept_once():
    adventure = Adventure.of([CAMP, CAMP]).with_member("Ren", hp=40)
    assert [encounter["Ren"].hp for encounter in adventure.encounters] == [40, 40]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"used_up": ["Sacred Sword"] * 2}, "Ren: “Sacred Sword” is listed as spent too often.*: 1"),
        ({"used_up": ["Second Wind"] * 3}, "too often.*: 2"),
        ({"used_up": "Herbal Tonik"}, "Did you mean"),
        ({"current_counters": "esence 2"}, "Did you mean"),
    ],
)
def test_spending_that_cannot_be_is_refused(values, words):
    with pytest.raises(InputError, match=words):
        Fight(CAMP.with_combatant("Ren", **values))
