import re
from dataclasses import replace

import pytest

from threefronts.rules import sample
from threefronts.rules.core.registry import game_by_id, game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.files.export import export
from threefronts.rules.language import LANGUAGES, speaking
from threefronts.rules.samples import library_combatants, library_encounters
from threefronts.widgets.edition import EDITION
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.printables import encounter_sheet
from threefronts.widgets.prep.renaming import form_of

every_game = pytest.mark.parametrize("game_id", game_ids())
PARTIES = {
    "cards": "name,side,row,lane,hp,weapon_power\n命中,party,1,1,30,7\n전위,party,1,2,30,6\n",
    "occult": "name,side,row,hp,weapon_damage\n命中,party,front,30,2d6\n전위,party,rear,30,2d6\n",
    "grail": "name,faction,role,row,hp\n命中,Blue,servant,front,30\n전위,Blue,master,rear,15\n",
}


def names(combatants):
    return [one.name for one in combatants]


def opponents(desk):
    return draft.opponents_of(desk.encounter, desk.players)


@every_game
def test_edits_can_be_undone_and_redone(open_desk, game_id):
    tab = open_desk(game_id)
    desk, states = tab.panel, [tab.panel.encounter]
    for edit in [("set_key", 0, "hp", "７７"), ("duplicate", 0), ("remove", 1), ("retitle", "Tonight")]:
        tab.do(*edit)
        states.append(desk.encounter)
    assert len(set(states)) == 5 and desk.encounter.combatants[0].max_hp == 77
    for state in reversed(states[:-1]):
        tab.do("undo")
        assert desk.encounter == state
    for state in states[1:]:
        tab.do("redo")
        assert desk.encounter == state


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (("set_key", 0, "strength", "lots"), "Aki: Strength[^:]*: “lots” should be a whole number"),
        (("set_key", 0, "name", " "), "“Name” cannot be left blank"),
        (("set_key", 0, "name", "Ben"), "“Ben” is taken"),
        (("give_skill", 0, "Juggling"), "Unknown skill"),
        (("remove", 99), "no longer here"),
    ],
)
def test_a_bad_edit_is_named_and_changes_nothing(open_desk, edit, message):
    tab = open_desk()
    before = tab.panel.encounter
    tab.do(*edit)
    assert re.search(message, tab.panel.html)
    assert tab.panel.encounter == before and not tab.panel.history.earlier


@every_game
def test_an_encounter_can_be_built_from_nothing_out_of_the_library(open_desk, game_id):
    tab = open_desk(game_id)
    tab.do("start_afresh")
    for step in ("odds", "simulate", "balance", "table", "build"):
        tab.do("show_step", step)
        assert "This cannot be fought yet." in tab.panel.html
    for shelf in ("opponent", "opponent", "character", "opponent"):
        tab.do("add", shelf, 0)
    assert tab.panel.fault is None
    assert len(opponents(tab.panel)) == len(set(names(opponents(tab.panel)))) == 3


@every_game
def test_every_sample_in_the_library_can_be_added(open_desk, game_id):
    tab = open_desk(game_id)
    size = len(tab.panel.encounter.combatants)
    for shelf in ("character", "opponent"):
        for index in range(len(library_combatants(game_id, shelf))):
            tab.do("add", shelf, index)
            assert tab.panel.fault is None and len(tab.panel.encounter.combatants) == size + 1
            tab.do("undo")


def test_the_players_stay_the_same_faction_when_their_first_member_leaves_it(open_desk):
    tab = open_desk("grail")
    players = tab.panel.players
    tab.do("set_key", 0, "faction", "Turncoats")
    assert tab.panel.players == players


def test_an_optional_choice_can_be_cleared(open_desk):
    tab = open_desk()
    assert (
        tab.panel.encounter.combatants[0].kind
        and ">—</option><option" in tab.panel.html.split("Kind")[1][:200]
    )
    tab.do("set_key", 0, "kind", "")
    assert tab.panel.encounter.combatants[0].kind is None


def test_a_full_formation_refuses_one_more(open_desk):
    tab = open_desk()
    for _ in range(9):
        tab.do("add", "opponent", 0)
    assert len(opponents(tab.panel)) == 9 and "no free place" in tab.panel.html


def test_a_draft_that_breaks_a_rule_cites_it_and_stays_editable(open_desk):
    tab = open_desk("occult")
    party = [who for who, one in enumerate(tab.panel.encounter.combatants) if one.side == "party"]
    for who in party:
        tab.do("place", {"row": "rear"}, who)
    assert 'data-rule="occult.rear"' in tab.panel.html
    tab.do("play")
    assert tab.went_to is None
    tab.do("select", party[0])
    tab.do("place", {"row": "front"})
    assert tab.panel.fault is None


@every_game
def test_a_party_sheet_takes_the_party_s_place_and_can_face_any_sample(open_desk, game_id):
    tab = open_desk(game_id)
    desk, before = tab.panel, opponents(tab.panel)
    tab.upload("load", "party.csv", PARTIES[game_id].replace("Blue", "Ours").encode())
    if "Replace the players" in desk.html:
        tab.do("seat_sheet", True)
    assert names(draft.members(desk.encounter, desk.players)) == ["命中", "전위"]
    assert set(before) <= set(opponents(desk)) and desk.fault is None
    for index in range(len(library_encounters(game_id))):
        tab.do("face", index)
        assert names(draft.members(desk.encounter, desk.players)) == ["命中", "전위"]
        assert desk.fault is None


def test_a_party_does_not_join_opponents_whose_faction_has_its_name(open_desk):
    tab = open_desk("grail")
    tab.do("start_afresh")
    tab.upload("load", "party.csv", PARTIES["grail"].encode())
    tab.do("face", list(library_encounters("grail")).index("bridge"))
    assert names(draft.members(tab.panel.encounter, tab.panel.players)) == ["命中", "전위"]
    assert "Charioteer" in names(opponents(tab.panel))


def test_a_party_sheet_can_be_opened_alone_and_clashing_names_are_kept_apart(open_desk):
    tab = open_desk()
    taken = opponents(tab.panel)[0].name
    tab.upload("load", "party.csv", PARTIES["cards"].replace("命中", taken).encode())
    assert read_document(write_document(tab.panel.encounter))[taken].side == "party"
    tab.do("open_sheet_alone")
    assert names(tab.panel.encounter.combatants) == [taken, "전위"] and tab.panel.fault


@every_game
def test_the_template_loads_and_a_bad_row_in_it_costs_nothing(open_desk, game_id):
    tab = open_desk(game_id)
    tab.do("download_template")
    ((name, content),) = tab.downloads.items()
    tab.upload("load", name, content)
    loaded = tab.panel.encounter
    assert tab.panel.problem is None and tab.panel.fault is None
    tab.upload("load", "bad.csv", PARTIES[game_id].replace(",30", ",many", 1).encode())
    assert re.search("[Rr]ow 2.*many", tab.panel.html) and tab.panel.encounter == loaded


def test_a_file_of_another_game_is_refused(open_desk):
    tab = open_desk()
    tab.upload("load", "bridge.toml", export(sample("grail", "bridge"), "toml").content)
    assert "for another game: The Grail War game" in tab.panel.html
    assert tab.panel.encounter.game_id == "cards"


@every_game
def test_an_own_skill_follows_its_holder_through_renaming_and_removal(open_desk, game_id):
    tab = open_desk(game_id)
    desk = tab.panel
    held, index = desk.encounter.combatants[0].skills, len(desk.encounter.own_skills)
    tab.do("show_pane", "skills")
    tab.do("new_skill", desk.game.skills[0].name)
    tab.do("give_skill", 0, desk.encounter.own_skills[index].name)
    tab.do("set_skill_key", index, "name", "<i>Mine")
    copy = desk.encounter.skills[0][-1]
    assert copy.name == "<i>Mine" and form_of(copy) | {"name": desk.game.skills[0].name} == form_of(
        desk.game.skills[0]
    )
    assert "&lt;i&gt;Mine" in desk.html
    tab.do("remove_skill", index)
    assert desk.encounter.combatants[0].skills == held


@every_game
@pytest.mark.parametrize("language", LANGUAGES)
def test_no_renaming_of_an_own_skill_changes_anyone_else_s(open_desk, game_id, language):
    tab = open_desk(game_id)
    desk, built_in = tab.panel, tab.panel.game.skills[0]
    tab.do("set_key", len(desk.encounter.combatants) - 1, "skills", [built_in.name])
    tab.do("new_skill", built_in.name)
    tab.do("set_skill_key", 0, "name", desk.game.catalog.later(built_in.name).in_language(language))
    assert "is taken" in desk.html
    tab.do("set_skill_key", 0, "name", "Mine")
    assert desk.encounter.skills[-1] == (built_in,)


def test_an_own_skill_with_a_built_in_one_s_translated_name_is_printed_apart_from_it():
    duel, built_in = sample("occult", "duel"), game_by_id("occult").skills[0]
    with speaking("ja"):
        own = replace(game_by_id("occult").skills[1], name=duel.skill_label(built_in.name))
        duel = replace(duel, own_skills=(own,)).with_combatant(0, skills=[own.name])
        page = join(encounter_sheet(duel.with_combatant(1, skills=[built_in.name]))[1])
    assert f"<b>{own.name}</b>" in page and f"<b>{built_in.name}</b>" in page


@every_game
def test_facing_other_opponents_changes_nobody_s_skills(game_id):
    first, second, third = game_by_id(game_id).skills[:3]
    base = sample(game_id, next(iter(library_encounters(game_id))))
    base = replace(base, combatants=(base.combatants[0], base.combatants[-1]))
    ours = replace(base, own_skills=(replace(second, name=first.name), replace(second, name="Trick")))
    ours = ours.with_combatant(0, skills=[first.name, "Trick", third.name])
    theirs = replace(base, own_skills=(replace(first, name="trick"), replace(first, name=third.name)))
    theirs = theirs.with_combatant(1, skills=[first.name, "trick", third.name])
    faced = read_document(write_document(draft.against(ours, ours.combatants[:1], theirs)), draft=True)

    def effects(skills):
        return [replace(skill, name="") for skill in skills]

    assert list(map(effects, faced.skills)) == [effects(ours.skills[0]), effects(theirs.skills[1])]


def test_an_edition_s_encounters_come_before_the_samples(open_desk, monkeypatch):
    own = [
        replace(sample(game, name), title=f"Our {name}")
        for game, name in [("grail", "bridge"), ("cards", "cellar")]
    ]
    monkeypatch.setattr(EDITION, "encounters", [write_document(one) for one in own])
    tab = open_desk()
    assert tab.panel.encounter.title == "Our cellar"
    tab.do("browse")
    assert "Our bridge" not in tab.panel.html
    assert tab.panel.html.index("<b>Our cellar") < tab.panel.html.index("Sample encounters")
