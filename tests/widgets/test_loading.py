"""What comes of a sheet reaches the reader, and the GM's notes reach only the GM."""

import pytest
from bs4 import BeautifulSoup

from tests.support.encounters import reference
from tests.support.tabs import Browser
from threefronts.rules.core.registry import game_ids
from threefronts.widgets.fight.table import FightTable
from threefronts.widgets.kit.markup import join
from threefronts.widgets.prep.desk import PrepDesk
from threefronts.widgets.prep.printables import encounter_sheet, players_handout

PARTY = 'name,side,row,hp,skills,<i>Level\nKai,party,front,26,"Herbal Tonic x3",3\n'
BOTH = PARTY + "Imp,enemy,front,9,,1\n"


def loaded(panel, action, sheet):
    tab = Browser().tab()
    tab.open(panel)
    tab.upload(action, "night.csv", sheet.encode())
    return tab


def texts(tab, selector):
    return [element.get_text() for element in BeautifulSoup(tab.panel.html, "html.parser").select(selector)]


@pytest.mark.parametrize(
    ("widget", "action", "sheet"),
    [(PrepDesk, "load", BOTH), (PrepDesk, "load", PARTY), (FightTable, "load_file", BOTH)],
)
def test_a_report_shows_until_it_is_dismissed(widget, action, sheet):
    tab = loaded(widget("occult"), action, sheet)
    (report,) = texts(tab, ".tf-report[role=status]")
    assert ("Party (Kai)" in report, "“<i>Level”" in report, tab.panel.problem) == (True, True, None)
    tab.do("dismiss_report")
    assert texts(tab, ".tf-report") == []


def test_the_desk_edits_notes_and_takes_one_tonic_at_a_time():
    tab = loaded(PrepDesk("occult"), "load", BOTH)
    assert texts(tab, "textarea") == ["<i>Level: 3"]
    tab.do("set_key", 0, "notes", "Shy\r\nKind")
    tab.do("take_skill", 0, "Herbal Tonic")
    kai = tab.panel.encounter["Kai"]
    assert (kai.notes, tab.panel.encounter.skill_labels(kai)) == ("Shy\nKind", ["Herbal Tonic ×2"])


@pytest.mark.parametrize("game_id", game_ids())
def test_notes_are_on_the_encounter_sheet_and_not_on_the_handout(game_id):
    encounter = reference(game_id).with_combatant(0, notes="Is cursed").with_combatant(-1, notes="Fears salt")
    sheet, handout = (
        join(page)
        for _title, page in (encounter_sheet(encounter), players_handout(encounter, encounter.groups[0]))
    )
    assert [note in page for page in (sheet, handout) for note in ("Is cursed", "Fears salt")] == [
        True,
        True,
        False,
        False,
    ]
