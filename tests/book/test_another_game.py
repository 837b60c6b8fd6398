"""The book takes in a game from another package, which has only the files that it must have."""

import json
import re
import sys
import zlib
from unittest.mock import patch

import nbformat
import pytest
import tomli_w

from tests.support.plug_ins import installed
from threefronts.book import catalogs, lab
from threefronts.book.contents import BOOK, Book
from threefronts.book.notebooks import edition
from threefronts.book.site import articles
from threefronts.book.site.pages import Site
from threefronts.book.site.static.packs import book_pack
from threefronts.rules import sample
from threefronts.rules.files.document import write_document
from threefronts.rules.language import locale_of, translations
from threefronts.widgets.course.rulings import RulingsSheet
from threefronts.widgets.reference.doors import game_doors
from threefronts.widgets.reference.plug_ins import added_games, separate_games

MANIFEST = """
from dataclasses import replace
from pathlib import Path
from threefronts.rules.core.game import Game, NoRulings
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.language import Catalog

_ = Catalog(__name__)
GAME = replace(
    GAME, id="brawl", name=_.later("Tavern Brawl"), book="brawl", samples=Path(__file__).parent, order=9,
    colors=("#010203", "#fdfeff"), attacks=None, token=None, preview=Game.preview,
)
UNRULED = replace(GAME, rulings_type=NoRulings, check=Game.check)
"""
RULES = 'rule = [{id = "brawl.punch", standing = "rule", chapter = "fists", title = "Punch", line = "Hit."}]'


def write_chapter(package, source):
    nbformat.write(
        nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(source)]), package / "fists.ipynb"
    )


@pytest.fixture
def package(tmp_path, monkeypatch):
    folder = tmp_path / "path" / "brawl"
    (folder / "encounters").mkdir(parents=True)
    files = {
        "__init__.py": MANIFEST,
        "contents.toml": 'chapters = ["fists"]',
        "rules.toml": RULES,
        "brawl.css": ".tf-brawl { color: red; }",
        "encounters/bridge.toml": tomli_w.dumps(
            write_document(sample("grail", "bridge")) | {"game": "brawl"}
        ),
    }
    for name, text in files.items():
        (folder / name).write_text(text, "utf-8")
    write_chapter(folder, '# Fists\n\n## Punching <a id="brawl.punch"></a>')
    monkeypatch.syspath_prepend(folder.parent)
    with installed(brawl="brawl:GAME"):
        yield folder
    sys.modules.pop("brawl", None)
    locale_of.cache_clear()
    translations.cache_clear()


def its_pages():
    return {page.name: page for page in Book().pages if page.folder == "brawl"}


def text_of(page, language="en"):
    return "\n".join(cell["source"] for cell in edition(page, language)["cells"])


def test_it_comes_before_the_guides_last_part_with_the_tools_that_it_can_fill(package):
    assert [part.folder for part in Book().parts][-2:] == ["brawl", "guide"]
    assert list(its_pages()) == ["fists", "fight", "prep", "rulings", "reference"]
    assert "Margin only" in RulingsSheet("brawl").html, "Its rulings have keys, though no notes."
    assert '<a class="tf-door-start" href="../brawl/fists.' in game_doors()
    with installed(brawl="brawl:UNRULED"):
        assert list(its_pages()) == ["fists", "fight", "prep", "reference"]
        assert "rulings.ipynb" not in "".join(map(text_of, its_pages().values()))


def test_its_tool_pages_promise_only_what_it_has_and_link_only_to_pages_that_exist(package, tmp_path):
    lab.write_folder(tmp_path / "lab", "en")
    text = "\n".join(path.read_text("utf-8") for path in (tmp_path / "lab/brawl").iterdir())
    assert "Play a whole fight of Tavern Brawl." in text and r"sample(\"brawl\", \"bridge\")" in text
    assert not re.findall(r"\*\*Odds|its odds|CCFOLIA|Library|## The rulings|not cover|\{\w+\}|<!--", text)
    assert all((tmp_path / "lab" / link).exists() for link in re.findall(r"\(\.\./([^)#]+)", text))


def shown_by_the_glossary():
    """What it displays when its file is run as it is, as plain Jupyter would."""
    shown = []
    with patch("IPython.display.display", lambda *values: shown.extend(values)):
        names = {}
        for cell in nbformat.read(BOOK / "guide" / "glossary.ipynb", 4).cells:
            if cell.cell_type == "code":
                exec(cell.source, names)
    return shown


def test_the_home_page_and_credits_tell_it_from_the_books_own(package):
    for sentence in (added_games(), separate_games()):
        assert re.findall("<strong>(.*?)<", sentence) == ["Tavern Brawl"]


def test_the_glossary_lists_it_once_it_has_terms(package):
    def headings():
        return [heading.data for heading in shown_by_the_glossary()[::2]]

    assert len(headings()) == 3
    (package / "glossary.toml").write_text(
        'term = [{rule = "brawl.punch", word = "Jab", meaning = "Quick."}]'
    )
    with installed(brawl="brawl:UNRULED"):
        assert headings()[3:] == ["## Tavern Brawl"]


def test_the_site_has_its_rules_styles_and_color(package):
    files = Site(Book(), "static").files()
    entries = {entry["id"]: entry for entry in json.loads(files["assets/entries.ja.json"])}
    assert (entries["brawl.punch"]["href"], entries["brawl.punch"]["title"]) == (
        "brawl/fists.html#brawl.punch",
        "Punch",
    )
    assert b".tf-brawl { color: red; }" in files["assets/site.css"]
    assert b".part-brawl { --part: light-dark(#010203, #fdfeff); }" in files["assets/site.css"]


def test_its_own_catalogs_translate_it_and_go_into_the_pack(package):
    assert any("missing: 'Punching'" in line for line in catalogs.update(["brawl"]))
    japanese = catalogs.read(package / "locale/ja.po")
    japanese["Punching"].string, japanese["Tavern Brawl"].string = "殴る", "酒場の喧嘩"
    catalogs.write(package / "locale/ja.po", japanese)
    translations.cache_clear()
    assert "## 殴る" in text_of(its_pages()["fists"], "ja")
    assert "酒場の喧嘩の戦闘を" in text_of(its_pages()["fight"], "ja")
    packed = json.loads(zlib.decompress(book_pack()).partition(b"\n")[0])
    assert {name.removeprefix("brawl/") for name in packed if name.startswith("brawl/")} == {
        *(
            "__init__.py",
            "contents.toml",
            "rules.toml",
            "encounters/bridge.toml",
            "locale/ja.mo",
            "locale/ko.mo",
        )
    }


def test_a_change_to_it_outdates_the_stored_articles(package, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    before = articles._folder.__wrapped__()
    (package / "rules.toml").write_text(RULES.replace("Hit.", "Hit hard."))
    assert articles._folder.__wrapped__() != before
