"""The skill editor, in every game that has effects."""

import json
import re
from dataclasses import replace
from html import unescape
from random import Random

import pytest

from tests.support.controls import Controls
from threefronts.rules import Fight, simulate
from threefronts.rules.core.keys import read_record
from threefronts.rules.core.registry import games
from threefronts.rules.core.skill_names import without_mark, without_rank
from threefronts.rules.effects.patterns import PATTERNS, patterns_for
from threefronts.rules.language import speaking
from threefronts.rules.samples import sample, sample_names
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.prep.renaming import form_of

GAME_IDS = [game.id for game in games() if game.arena]
in_each_game = pytest.mark.parametrize("game_id", GAME_IDS)


def text(tab):
    return unescape(re.sub("<[^>]+>", " ", tab.panel.html))


def choices(tab, key, action="set_effect_key"):
    """What the open editor offers for a key; nothing if it has no such control."""
    return [does[-1] for does in Controls(tab.panel.html).actions.get(action, ()) if does[-2] == key]


def complaint_beside(tab, key):
    found = re.search(
        rf'data-key="{key}"><label(?:(?!</label>).)*</label><div class="tf-skill-problem"[^>]*>([^<]*)',
        tab.panel.html,
    )
    return found and unescape(found[1])


def with_effect(tab, does, **keys):
    """A new skill of the first combatant's."""
    tab.do("blank_skill", 0)
    index = tab.panel.editing
    tab.do("add_effect", index, does)
    for key, value in keys.items():
        tab.do("set_effect_key", index, 0, key, value)
    return index


def reloaded(tab):
    return tab.open(PrepDesk(tab.panel.game_id))


def finish_trial(desk, fights=60):
    desk.trial.worth.fights = fights
    while desk.is_trying:
        desk.advance_trial()
    desk.redraw()


@in_each_game
def test_every_pattern_can_be_fought_and_comes_up_for_someone(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    assert desk.patterns.keys() == PATTERNS.keys()
    for name in desk.patterns.keys() - {"text", "status"}:
        for who in range(len(desk.encounter.combatants)):
            tab.do("select", who)
            tab.do("start_pattern", name)
            assert (desk.problem, desk.fault) == (None, None), name
            finish_trial(desk, 1)
            showcase = desk.trial.showcase
            tab.do("undo")
            if showcase:
                break
        assert showcase, name


def test_a_pattern_is_offered_only_where_the_game_has_its_words():
    vocabulary = next(game for game in games() if game.arena).skill_type.vocabulary
    verbs = {name: verb for name, verb in vocabulary.verbs.items() if name not in ("summon", "bonus")}
    missing = PATTERNS.keys() - patterns_for(replace(vocabulary, verbs=verbs)).keys()
    assert missing == {"summon", "boost", "inflict", "status"}


@in_each_game
def test_a_copy_of_a_built_in_skill_plays_as_that_does(open_desk, game_id):
    game = open_desk(game_id).panel.game
    for skill in game.skills:
        copy = read_record(game.skill_type, form_of(skill))
        assert (
            set(copy.all_effects) == set(skill.all_effects) and not skill.short_keys & form_of(skill).keys()
        )
        assert copy.is_optional == skill.is_optional
    for name in sample_names(game_id):
        encounter = sample(game_id, name)
        copies = tuple(read_record(game.skill_type, form_of(skill)) for skill in game.skills)
        spelled_out = replace(encounter, built_in_skills=copies)
        assert simulate(spelled_out, 5, 1).tally == simulate(encounter, 5, 1).tally, name


@in_each_game
def test_an_effect_shows_the_keys_of_its_verb_and_only_choices_that_can_be(open_desk, game_id):
    tab = open_desk(game_id)
    index = with_effect(tab, "reroll")
    assert not any(choices(tab, key) for key in ("when", "amount", "to", "until", "what"))
    tab.do("set_effect_key", index, 0, "does", "damage")
    assert choices(tab, "amount") and "always" not in choices(tab, "when") and "" not in choices(tab, "to")
    tab.do("set_effect_key", index, 0, "when", "turn_end")
    assert not choices(tab, "whose") and "other" not in choices(tab, "to")
    assert tab.panel.encounter.own_skills[index].effects[0].to == "foe"


@in_each_game
def test_no_choice_that_is_offered_leaves_an_effect_unreadable(open_desk, game_id):
    tab, random = open_desk(game_id), Random(1)
    tab.do("start_pattern", "status")
    index = with_effect(tab, "bonus")
    for does in choices(tab, "does"):
        for key in ("does", "when", "whose", "to", "until"):
            if offered := [does] if key == "does" else choices(tab, key):
                tab.do("set_effect_key", index, 0, key, value := random.choice(offered))
                assert not tab.panel.unfinished
                assert getattr(tab.panel.encounter.own_skills[index].effects[0], key) == value


def test_arrowing_through_the_verbs_and_back_loses_nothing(open_desk):
    tab = open_desk()
    index = with_effect(tab, "damage", when="hit", amount="2d6+1", to="other", until="go_end", lasts="4")
    before = tab.panel.encounter
    for does in ("reroll", "summon", "stat", "damage"):
        tab.do("set_effect_key", index, 0, "does", does)
    assert tab.panel.encounter == before


@in_each_game
@pytest.mark.parametrize(
    ("key", "typed", "told"),
    [
        ("amount", "2d6+", "is not an amount"),
        ("amount", "", "cannot be left blank"),
        ("amount", "total", "is not known at the moment"),
        ("only_if", "hp <", "is not an amount"),
        ("only_if", "total > 1", "is not known at the moment"),
        ("lasts", "<many>", "whole number"),
    ],
)
def test_a_wrong_entry_is_kept_and_explained_beside_its_field(open_desk, game_id, key, typed, told):
    tab = open_desk(game_id)
    index = with_effect(tab, "damage", when="hit", until="turn_end")
    good = tab.panel.form(index)["effects"][0].get(key, "")
    tab.do("set_effect_key", index, 0, key, typed)
    tab.do("set_skill_key", index, "name", "Ember")
    tab.do("undo")
    tab.do("redo")
    assert told in complaint_beside(tab, key) and tab.panel.fault and "<many>" not in tab.panel.html
    with speaking("ja"):
        assert reloaded(tab).editing == index and complaint_beside(tab, key)
        assert tab.panel.form(index)["effects"][0].get(key, "") == typed
    tab.do("set_effect_key", index, 0, key, good)
    assert not tab.panel.fault and tab.panel.encounter.skills[0][-1].name == "Ember"


def test_an_unfinished_skill_stops_play_until_it_is_mended_or_discarded(open_desk):
    tab = open_desk()
    index = with_effect(tab, "heal", amount="2d6+")
    tab.do("close_skill")
    tab.do("set_key", 1, "hp", 17)
    assert "is unfinished" in text(tab) and "play" not in Controls(tab.panel.html).actions
    tab.do("mend")
    assert complaint_beside(tab, "amount")
    tab.do("abandon_form", index)
    assert not tab.panel.fault and str(tab.panel.encounter.own_skills[index].effects[0].amount) == "1d6"


@in_each_game
def test_a_word_that_nobody_has_can_be_made_a_stat_or_a_counter_on_the_spot(open_desk, game_id):
    tab = open_desk(game_id)
    index = with_effect(tab, "more_damage", when="dealing_damage", amount="1d6+honor")
    assert "Nobody here has “honor”" in complaint_beside(tab, "amount")
    tab.do(*Controls(tab.panel.html).actions["make_figure"][0])
    for key, value in [("cost", "1"), ("paid_in", None), ("paid_in", "弾薬")]:
        tab.do("set_skill_key", index, key, value)
    (make,) = Controls(tab.panel.html).actions["make_figure"]
    tab.do(*make)
    tab.do("set_figure", 0, "counters", "弾薬", "6")
    hero = tab.panel.encounter.combatants[0]
    assert (str(hero.own_stats), str(hero.counters), tab.panel.fault) == ("honor = 3", "弾薬 = 6", None)


@in_each_game
def test_a_status_is_made_from_the_effect_that_gives_it_and_its_new_name_follows_through(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    giver = with_effect(tab, "status", when="hit")
    tab.do("set_effect_key", giver, 0, "what", None)
    tab.do("set_effect_key", giver, 0, "what", "Soaked")
    cure = with_effect(tab, "cure", what="soaked", only_if="hp < 9 or not other.SOAKED, attack")
    unfinished = with_effect(tab, "status", what="Soaked", only_if="hp <")
    status = desk.index_of("Soaked")
    tab.do("set_skill_key", status, "name", "Wet, and cold")
    assert "could not read the name" in (tab.do("open_skill", status) or complaint_beside(tab, "name"))
    tab.do("set_skill_key", status, "name", "ずぶ濡れ")
    effects = [desk.form(index)["effects"][0] for index in (giver, cure, unfinished)]
    assert [effect["what"] for effect in effects] == ["ずぶ濡れ"] * 3
    assert effects[1]["only_if"] == "hp < 9 or not other.ずぶ濡れ, attack"
    tab.do("abandon_form", unfinished)
    assert desk.fault is None and reloaded(tab).encounter == desk.encounter
    tab.do("remove_skill", status)
    tab.do("mend")
    assert "No status is called" in complaint_beside(tab, "what")


def test_a_holder_keeps_their_suit_through_a_renaming_and_loses_it_with_the_card(open_desk):
    tab = open_desk("cards")
    index = with_effect(tab, "bonus", when="attack_card")
    tab.do("swap_skill", 0, "New skill", "New skill ♠")
    tab.do("set_skill_key", index, "name", "Lunge")
    assert (tab.panel.encounter.skills[0][-1].name, tab.panel.encounter.skills[0][-1].suit) == (
        "Lunge ♠",
        "spades",
    )
    tab.do("set_effect_key", index, 0, "when", "always")
    assert reloaded(tab).encounter.combatants[0].skills[-1] == "Lunge" and not tab.panel.fault


@in_each_game
def test_the_picker_finds_a_skill_in_any_language_and_every_rank_and_suit_can_be_held(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    tab.do("add_blank", "character")
    who, reached = desk.selected, set()
    assert desk.encounter[who].name == "New hero" and not desk.encounter[who].skills and not desk.fault
    tab.do("pick_skill", True)
    for does in Controls(desk.html).actions["give_skill"]:
        skill = desk.encounter.skill(does[-1])
        tab.do("search_skills", without_rank(desk.encounter.names_of(skill)[1])[0])
        assert does in Controls(desk.html).actions["give_skill"][:4]
        tab.do(*does)
        swaps = Controls(desk.html).actions.get("swap_skill", ())
        reached |= {without_mark(desk.encounter.skill(name))[0] for *_rest, name in (does, *swaps)}
        tab.do("undo")
    assert reached == {skill.name for skill in desk.game.skills if not skill.is_status}


def test_the_picker_finds_a_skill_by_any_of_its_ranks(open_desk):
    tab = open_desk("grail")
    tab.do("add_blank", "character")
    tab.do("pick_skill", True)
    tab.do("search_skills", "直感B")
    assert [does[-1] for does in Controls(tab.panel.html).actions["give_skill"]] == ["Instinct C"]


@in_each_game
def test_tags_resistances_and_counters_are_added_and_taken_one_at_a_time(open_desk, game_id):
    tab = open_desk(game_id)
    tab.do("add_word", 0, "resists", {"word": "fire、ice"})
    tab.do("drop_word", 0, "resists", "fire")
    tab.do("add_word", 0, "counters", {"word": "Seals", "number": "３"})
    tab.do("add_word", 0, "counters", {"word": "luck of the draw", "number": "x"})
    assert "whole number" in text(tab)
    hero = tab.panel.encounter.combatants[0]
    assert (hero.resists, str(hero.counters)) == (("ice",), "Seals = 3")
    tab.do("set_figure", 0, "counters", "seals", "")
    assert not tab.panel.encounter.combatants[0].counters


@in_each_game
def test_the_example_and_the_worth_come_from_the_engine(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    without = desk.encounter
    with_effect(tab, "damage", when="fight_start", amount="900+1d6", to="foes")
    finish_trial(desk, 40)
    showcase, worth = desk.trial.showcase, desk.trial.worth
    fight = Fight(desk.encounter, showcase.seed, desk.tactics)
    fight.play_out()
    assert all(event in fight.events for event in showcase.passages[0]) and "direct damage" in text(tab)
    wins = [Fight(without, seed, desk.tactics) for seed in range(40)]
    for each in wins:
        each.play_out()
    assert worth.wins.before == sum(each.state.winner == desk.players_team for each in wins)
    assert worth.wins.means[1] == worth.foes_hp_lost.means[1] == 1 and "It helps the players." in text(tab)


def test_a_skill_that_never_applies_is_said_to_change_nothing(open_desk):
    tab = open_desk()
    with_effect(tab, "more_damage", only_if="hp > 9000")
    finish_trial(tab.panel)
    assert "never came up" in text(tab) and "just as it did without it" in text(tab)


@in_each_game
def test_whatever_is_done_in_the_editor_a_reload_finds_the_same(open_desk, game_id):
    tab, random = open_desk(game_id), Random(2)
    inside = {"set_effect_key": 12, "set_skill_key": 4, "add_effect": 2, "set_summoned": 3, "show_effect": 2}
    inside |= dict.fromkeys(["add_condition", "add_summoned", "make_figure", "raise_effect", "give_to"], 1)
    inside |= dict.fromkeys(["remove_effect", "abandon_form", "swap_skill", "set_figure", "undo", "redo"], 1)
    for step in range(90):
        if tab.panel.editing is None or not step % 30:
            tab.do("start_pattern", random.choice(list(PATTERNS)))
        actions = {name: found for name, found in Controls(tab.panel.html).actions.items() if name in inside}
        (name,) = random.choices(list(actions), [inside[name] for name in actions])
        tab.do(*random.choice(actions[name]))
        tab.do("tick")
        assert "<q>" not in tab.panel.html
    before = tab.panel
    assert (reloaded(tab).encounter, tab.panel.problem) == (before.encounter, None)
    assert tab.panel.unfinished == json.loads(json.dumps(before.unfinished))


@in_each_game
def test_a_blank_skill_says_what_its_game_makes_of_it(open_desk, game_id):
    tab = open_desk(game_id)
    tab.do("blank_skill", 0)
    (skill,) = tab.panel.encounter.own_skills
    assert ("this game reads it so" in text(tab)) == bool(skill.all_effects) and not tab.panel.fault


def test_what_only_the_game_refuses_is_told_in_the_editor_and_found_again(open_desk):
    tab = open_desk("occult")
    index = with_effect(tab, "attack", amount="2d6")
    assert "ally" not in choices(tab, "to")
    tab.do("add_effect", index, "revive")
    assert "One skill cannot have both" in text(tab) and "cannot be fought yet" not in text(tab)
    tab.do("close_skill")
    tab.do("mend")
    assert tab.panel.editing == index


def test_two_attacks_in_one_skill_are_kept_as_typed(open_desk):
    tab = open_desk("grail")
    index = with_effect(tab, "attack")
    assert not choices(tab, "only_if")
    tab.do("add_effect", index, "attack")
    assert "can make one attack" in text(tab) and len(reloaded(tab).form(index)["effects"]) == 2
