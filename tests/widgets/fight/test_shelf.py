import pytest

from tests.support.tabs import Browser
from threefronts.widgets.fight.shelf import Shelf
from threefronts.widgets.kit.panel import Panel, action


class Notepad(Panel):
    def __init__(self):
        self.text, self.shelf = "", Shelf(self, "notes")
        super().__init__(remembers=self.shelf.keys)

    def opened(self):
        if (copy := self.shelf.last_open()) and copy.time:
            self.text = copy.text
            self.shelf.hold(copy)

    def storage_changed(self):
        self.shelf.storage_changed()

    @action
    def write(self, text):
        self.text = text
        self.shelf.save(text, f"<b>{text}")

    @action
    def discard(self, key):
        self.shelf.discard(key)

    def render(self):
        return self.shelf.listing("open", "discard")


@pytest.fixture
def browser():
    return Browser()


def writing(tab, *texts):
    tab.open(Notepad())
    for text in texts:
        tab.do("write", text)
    return tab


def shelved(browser):
    return sorted(stored.rpartition("\n")[2] for stored in browser.copies.values())


def test_one_piece_of_work_keeps_one_copy_across_reloads_and_restarts(browser):
    tab = writing(writing(browser.tab(), "a", "b"), "c")
    tab.close()
    assert browser.tab().open(Notepad()).text == "c"
    writing(browser.tabs[-1], "d")
    assert shelved(browser) == ["d"]


@pytest.mark.parametrize("is_duplicate", [False, True])
def test_two_tabs_never_overwrite_each_other(browser, is_duplicate):
    first = writing(browser.tab(), "shared")
    second = writing(browser.tab(first if is_duplicate else None), "second")
    assert shelved(browser) == ["second"] and first.panel.text == "shared"
    first.do("write", "first")
    second.do("write", "second again")
    assert shelved(browser) == ["first", "second again"]
    assert [tab.open(Notepad()).text for tab in (first, second)] == ["first", "second again"]


def test_a_tab_whose_kernel_died_gets_its_own_work_back(browser):
    first = writing(browser.tab(), "mine")
    first.close()
    writing(browser.tab(), "theirs")
    assert first.open(Notepad()).text == "mine"
    first.do("write", "mine again")
    assert shelved(browser) == ["mine again", "theirs"]


def test_tabs_that_are_only_left_open_add_no_copies(browser):
    working = writing(browser.tab(), "0")
    for text in "123":
        idle = writing(browser.tab())
        working.do("write", text)
    writing(idle)
    assert shelved(browser) == ["3"]
    assert working.panel.shelf.held.key in idle.panel.shelf.overtaken_notice("open")
    assert not working.panel.shelf.overtaken_notice("open")


def test_tabs_that_save_before_hearing_of_each_other_both_keep_their_work(browser):
    first, second = writing(browser.tab(), "shared"), writing(browser.tab())
    for text in ("", " again"):
        first.relay("write", "first" + text)
        second.relay("write", "second" + text)
        first.heard = second.heard = None
        browser.spread()
        assert shelved(browser) == ["first" + text, "second" + text]
    first.do("write", "last")
    assert shelved(browser) == ["last", "second again"]


def test_a_copy_that_is_deleted_while_another_tab_has_it_open_stays(browser):
    first = writing(browser.tab(), "open")
    second = writing(browser.tab())
    second.panel.shelf.let_go()
    second.do("discard", first.panel.shelf.held.key)
    assert shelved(browser) == ["open"]


def test_a_full_storage_keeps_the_older_copy(browser):
    tab = writing(browser.tab(), "kept")
    browser.is_full = True
    tab.do("write", "too much")
    assert shelved(browser) == ["kept"]


def test_a_save_that_fits_again_leaves_the_newest_work(browser):
    tab = writing(browser.tab(), "old")
    browser.is_full = True
    tab.do("write", "too much")
    browser.is_full = False
    tab.do("write", "new")
    assert writing(tab).panel.text == "new"


def test_unreadable_data_is_listed_and_never_replaced(browser):
    browser.local["notes.broken"] = "{half a"
    tab = browser.tab()
    tab.session["tab:notes"] = "garbage"
    writing(tab, "fresh")
    assert shelved(browser) == ["fresh", "garbage", "{half a"]
    assert tab.panel.html.count("<b>Unreadable</b>") == 2


def test_long_work_is_packed_and_damage_to_it_is_reported(browser):
    text = "命中 전위 " * 10_000
    tab = writing(browser.tab())
    tab.panel.shelf.save(text, "Long")
    ((key, stored),) = browser.copies.items()
    assert len(stored) < len(text) / 10
    assert writing(tab).panel.text == text
    tab.close()
    browser.local[key] = stored[:-40]
    assert "is damaged" in writing(browser.tab()).panel.html


def test_every_deleted_copy_can_be_put_back(browser):
    tab = writing(browser.tab())
    for text in ("older", "old", "new"):
        tab.panel.shelf.let_go()
        tab.do("write", text)
    keys = [copy.key for copy in tab.panel.shelf.others()]
    for key in keys:
        tab.do("discard", key)
    assert shelved(browser) == ["new"]
    assert tab.panel.html.count("Deleted: &lt;b&gt;old") == 2
    for key in keys:
        tab.do("discard", key)
    assert shelved(browser) == ["new", "old", "older"]
