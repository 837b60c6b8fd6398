import json
import re

import nbformat
import pytest

from threefronts.book import lab
from threefronts.book.contents import Book
from threefronts.book.house import load_book
from threefronts.book.notebooks import page_title
from threefronts.rules import InputError, simulate
from threefronts.rules.files.document import read_document
from threefronts.rules.language import LANGUAGES


@pytest.fixture
def folder(tmp_path):
    assert lab.write_folder(tmp_path, "en") == ([], [])
    return tmp_path


def test_the_notebooks_are_valid_and_every_link_has_its_target(folder):
    prose = {}
    for path in folder.glob("*/*.ipynb"):
        notebook = nbformat.read(path, 4)
        nbformat.validate(notebook)
        prose[path] = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "markdown")
    assert len(prose) == len(Book().pages) + 1
    links = [link for text in prose.values() for link in re.findall(r'[("]\.\./([^)"#]+)#?([^)"]*)', text)]
    assert len(links) > 100
    for target, anchor in links:
        assert not anchor or f'id="{anchor}"' in prose[folder / target]
        assert folder / target in prose


def test_a_new_version_refreshes_untouched_copies_and_nothing_else(folder, monkeypatch):
    def change(name, **fields):
        notebook = nbformat.read(folder / name, 4)
        next(cell for cell in notebook.cells if cell.cell_type == "code").update(fields)
        nbformat.write(notebook, folder / name)

    change("cards/reach.ipynb", source="mine = 1")
    change("cards/hate.ipynb", execution_count=1)
    (folder / "cards/attack.ipynb").write_text("half saved")
    (folder / "book.toml").write_text('title = "Mine"')
    (folder / "house/example.ipynb").unlink()
    mine = {
        name: (folder / name).read_bytes()
        for name in ("cards/reach.ipynb", "cards/attack.ipynb", "book.toml")
    }
    newer = {"cells": [{"cell_type": "markdown", "source": "# Newer", "metadata": {}}]}
    monkeypatch.setattr(lab, "edition", lambda page, language: newer)

    for _ in range(2):
        assert lab.write_folder(folder, "en").kept == ["cards/reach.ipynb", "cards/attack.ipynb"]
    assert {name: (folder / name).read_bytes() for name in mine} == mine
    assert "# Newer" in (folder / "cards/hate.ipynb").read_text()
    assert not (folder / "house/example.ipynb").exists()


def test_a_changed_chapter_goes_beside_an_edited_copy_and_never_over_one(tmp_path, monkeypatch):
    def notebook(text):
        return {"cells": [{"cell_type": "markdown", "source": text, "metadata": {}}]}

    def release(text):
        monkeypatch.setattr(lab, "edition", lambda page, language: notebook(text))
        return lab.write_folder(tmp_path, "en")

    mine, beside = "cards/reach.ipynb", "cards/reach.new.ipynb"
    release("First")
    (tmp_path / mine).write_text(json.dumps(notebook("Mine")))
    assert release("First") == ([mine], [])
    for text in ("Second", "Second", "Third"):
        assert release(text) == ([mine], [beside]) and text in (tmp_path / beside).read_text()
    (tmp_path / beside).write_text(json.dumps(notebook("Merged")))
    assert release("Fourth") == ([mine, beside], [])
    assert "Mine" in (tmp_path / mine).read_text() and "Merged" in (tmp_path / beside).read_text()
    (tmp_path / beside).replace(tmp_path / mine)
    assert release("Third") == ([mine], [])


@pytest.mark.parametrize("language", LANGUAGES)
def test_the_starter_is_in_the_gms_language_and_its_rule_changes_the_fights(tmp_path, language):
    lab.write_folder(tmp_path, language)
    book = load_book(tmp_path)
    [page], [document] = [page for page in book.pages if page.own], book.edition.encounters
    friday = read_document(document)
    [skill], hero = friday.own_skills, friday.combatants[0].name
    assert page_title(page, "en") == skill.name
    for words in (skill.name, friday.title, (tmp_path / "book.toml").read_text("utf-8").splitlines()[0]):
        assert words.isascii() == (language == "en")
    wins = [
        simulate(each, fights=300, seed=1).wins["party"]
        for each in (friday, friday.with_combatant(hero, skills=[]))
    ]
    assert wins[0] > wins[1] + 15


def test_the_starters_other_settings_work_once_switched_on(folder):
    settings = folder / "book.toml"
    settings.write_text(re.sub(r"(?m)^# (?=\w+ = |\[)", "", settings.read_text()))
    book = load_book(folder)
    assert book.title and book.edition.rulings["grail"] and book.edition.games
    assert [page.address for page in book.pages if page.own] == ["occult/damage", "house/example"]


def test_a_file_in_the_folders_place_is_refused(tmp_path):
    (tmp_path / "taken").touch()
    with pytest.raises(InputError, match=r"Cannot write in .*taken"):
        lab.lab(tmp_path / "taken", "en")
