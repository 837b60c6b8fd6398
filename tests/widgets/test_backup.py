"""A backup, restored in an empty browser and in one with work of its own."""

import json

import pytest

from tests.saves.corpus import BROWSER, storage
from tests.support.tabs import Browser
from threefronts.widgets.backup.archive import work_in
from threefronts.widgets.backup.panel import Backup
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.fight.table import FightTable


def at(browser, panel):
    (tab := browser.tab()).open(panel)
    return tab


def played(browser, steps, game="occult"):
    tab = at(browser, FightTable(game))
    for _ in range(steps):
        tab.do("next")
    tab.close()
    return tab


def backup_of(browser):
    (tab := at(browser, Backup())).do("back_up")
    tab.close()
    return next(iter(tab.downloads.values()))


def restored(browser, backup):
    (tab := at(browser, Backup())).upload("restore", "mine.json", backup)
    tab.do("hear_storage", tab.remembered())
    html = tab.panel.html
    tab.close()
    return html


def test_an_empty_browser_gets_everything_back():
    old, new = Browser(), Browser()
    played(old, 3)
    at(old, RulingsSheet("occult")).do("rule", "ties", "attacker")
    old.local["progress.cards.first-fight"] = "done"
    html = restored(new, backup_of(old))
    assert work_in(new.local) == work_in(old.local)
    assert "Added: 1 saved fight, 1 ruling, 1 lesson done" in html
    assert "Everything here is in a backup." in html
    assert at(new, FightTable("occult")).panel.fight.state == at(old, FightTable("occult")).panel.fight.state


def test_all_that_the_release_stored_is_carried_over():
    for page in BROWSER["pages"]:
        old, new = Browser(), Browser()
        old.local = storage(page, "")[0]
        restored(new, backup_of(old))
        assert work_in(new.local) == work_in(old.local)


def test_restoring_overwrites_nothing_and_twice_is_once():
    old, new = Browser(), Browser()
    played(old, 2)
    played(new, 4)
    old.local["rulings.occult"] = json.dumps({"ties": "attacker", "promotion": "at_once"})
    new.local["rulings.occult"] = json.dumps({"ties": "reroll"})
    before, backup = work_in(new.local), backup_of(old)
    html = restored(new, backup)
    after = work_in(new.local)
    assert json.loads(after["rulings.occult"]) == {"ties": "reroll", "promotion": "at_once"}
    assert "Added: 1 saved fight, 1 ruling<" in html
    assert "differs in the backup, and stays as it is here" in html
    assert all(after[key] == text for key, text in before.items() if key.startswith("fight."))
    assert len(after) == 3
    assert "Only in this browser: 1 saved fight, 2 rulings" in html
    assert "Nothing was added." in restored(new, backup)
    assert work_in(new.local) == after


def test_a_fight_that_has_gone_on_since_stays_the_open_one_beside_its_older_self():
    browser = Browser()
    played(browser, 2)
    backup = backup_of(browser)
    played(browser, 2)
    restored(browser, backup)
    table = at(browser, FightTable("occult")).panel
    assert (table.fight.cursor, len(table.shelf.others())) == (4, 1)


def test_only_work_since_the_last_backup_is_said_to_need_one():
    browser = Browser()
    played(browser, 0)
    assert "holds no work" in at(browser, Backup()).panel.html
    played(browser, 1)
    at(browser, Backup()).close()
    assert "not-backed-up" in browser.local
    backup_of(browser)
    assert "not-backed-up" not in browser.local
    played(browser, 1, "grail")
    assert "Only in this browser: 1 saved fight<" in at(browser, Backup()).panel.html


def test_what_did_not_fit_is_not_called_added():
    old, new = Browser(), Browser()
    played(old, 1)
    new.is_full = True
    assert "Nothing was added." in restored(new, backup_of(old))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b'{"kind": "threefronts-backup", "format": 1, "entr', "damaged or cut short"),
        (b'{"kind": "threefronts-backup", "format": 1, "entries": {"a.b": 1}}', "damaged"),
        (b'{"kind": "threefronts-backup", "format": 2}', "Format 2 needs a newer"),
        (b'{"kind": "threefronts-fight", "format": 2}', "one saved fight"),
        (b"\xff\xfe\x00", "not a backup"),
        (b"[" * 100_000, "not a backup"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_file_is_named_and_changes_nothing(content, message):
    browser = Browser()
    (tab := at(browser, Backup())).upload("restore", "mine.json", content)
    assert message in tab.panel.problem
    assert not browser.local
