"""Skills on their way into the desk from sheets, and out of it on paper and in files."""

import pytest

from tests.support.sheets import as_csv, saved, workbook
from threefronts.rules import sample
from threefronts.rules.core.registry import game_ids
from threefronts.rules.files.document import read_document, write_document
from threefronts.rules.samples import library_encounters
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep import printables

every_game = pytest.mark.parametrize("game_id", game_ids())
PARTY = ["name", "side", "row", "lane", "hp", "skills"]


def armed(game_id):
    """The first of the players and the last of their enemies each have a secret, and a status to give."""
    document = write_document(sample(game_id, next(iter(library_encounters(game_id)))))
    skills = document.setdefault("skill", [])
    for who, word in ((0, "Ours"), (-1, "Theirs")):
        gives = {"when": "hit", "does": "status", "what": f"{word} mark", "to": "other"}
        skills += [
            {"name": f"{word} trick", "text": f"{word} <b>secret"},
            {"name": f"{word} brand", "effects": [gives]},
            {"name": f"{word} mark", "is_status": True, "text": f"{word} aftermath"},
        ]
        document["combatant"][who]["skills"] = [f"{word} trick", f"{word} brand"]
    return read_document(document)


def desk_with(open_desk, encounter):
    tab = open_desk(encounter.game_id)
    tab.panel.begin(encounter)
    return tab


@every_game
def test_paper_has_text_and_statuses_and_the_handout_none_of_the_enemys(game_id):
    encounter = armed(game_id)
    sheet = join(printables.encounter_sheet(encounter)[1])
    handout = join(printables.players_handout(encounter, encounter.groups[0])[1])
    for text in ("{} &lt;b&gt;secret", "{} aftermath"):
        assert text.format("Theirs") in sheet
        assert text.format("Ours") in handout
    assert "Theirs" not in handout


@every_game
def test_the_desk_names_what_its_figures_leave_out(open_desk, game_id):
    tab = desk_with(open_desk, armed(game_id))
    tab.do("show_step", "odds")
    assert "These skills are not: Ours trick, Ours brand" in tab.panel.html
    tab.do("show_step", "simulate")
    tab.do("set_fights", 5)
    assert "did not play them: Ours trick, Theirs trick, Ours mark, Theirs mark." in tab.panel.html


@every_game
def test_a_downloaded_workbook_opens_whole_on_another_desk(open_desk, game_id):
    tab = desk_with(open_desk, armed(game_id))
    before = tab.panel.encounter
    tab.do("save_as", "xlsx")
    tab.do("start_afresh")
    tab.upload("load", *tab.downloads.popitem())
    after = tab.panel.encounter
    assert (after.title, after.players, after.skills) == (before.title, before.players, before.skills)
    assert set(after.own_skills) == set(before.own_skills)


def test_a_partys_sheet_brings_its_skills_and_changes_no_enemys(open_desk):
    tab = desk_with(open_desk, armed("cards"))
    theirs = tab.panel.encounter.skills[-1]
    tab.upload("load", "a.csv", as_csv([PARTY, ["Mio", "party", 1, 1, 9, "Ours brand, Dance"]]).encode())
    assert [(skill.name, bool(skill.effects)) for skill in tab.panel.encounter.skills[0]] == [
        ("Ours brand", True),
        ("Dance", False),
    ]
    skills = [["name", "text"], ["Theirs trick", "Mio's"], ["Dance", "A waltz"]]
    party = [PARTY, ["Mio", "party", 1, 1, 9, "Theirs trick, Dance"]]
    tab.upload("load", "a.xlsx", saved(workbook(Party=party, Skills=skills, Rulings=[["jokers", 0]])))
    encounter = tab.panel.encounter
    assert [skill.text for skill in encounter.skills[0]] == ["Mio's", "A waltz"]
    assert (encounter.skills[-1], encounter.rulings.jokers, tab.panel.fault) == (theirs, 0, None)


def test_a_file_of_skills_alone_adds_them_to_the_open_encounter(open_desk):
    tab = desk_with(open_desk, before := armed("cards"))
    rows = [["name", "when", "does", "amount"], ["Ours trick", "hit", "heal", 2], ["Mend", "hit", "heal", 1]]
    tab.upload("load", "skills.csv", as_csv(rows).encode())
    assert "Added to this encounter: Ours trick, Mend." in tab.panel.html
    assert tab.panel.encounter.combatants == before.combatants
    assert tab.panel.encounter.skills[0][0].effects
