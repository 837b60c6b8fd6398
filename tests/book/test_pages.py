"""Every notebook runs in every language, and the pages that come of them hold together."""

import re
from pathlib import Path
from urllib.parse import urldefrag, urljoin

import nbformat
import pytest
from bs4 import BeautifulSoup

from threefronts.book.contents import Book
from threefronts.book.notebooks import edition, paragraphs, read_notebook, role
from threefronts.book.site.pages import Site
from threefronts.rules.core.registry import game_ids
from threefronts.rules.language import LANGUAGES
from threefronts.widgets.guide import guide_for
from threefronts.widgets.rulebook import rulebook_for

PAGES = Book().pages
# Every id that users may have linked to. The list only grows.
STABLE_IDS = (Path(__file__).parent.parent / "data" / "rule-ids.txt").read_text().split()


@pytest.fixture(scope="module")
def documents():
    site = Site(Book(), "static")
    site.prepare()
    assert site.remarks(PAGES) == []
    return {
        f"/{language}/{page.address}.html": BeautifulSoup(site.html(page, language), "html.parser")
        for language in LANGUAGES
        for page in PAGES
    }


def sections(page):
    """Each rule's id, with the cells from its heading to the next rule's or the next main heading."""
    found, cells = {}, []
    for cell in read_notebook(page)["cells"]:
        if cell["cell_type"] == "markdown":
            marks, _text, rule = next(paragraphs(cell))
            if rule or marks in ("# ", "## "):
                cells = found.setdefault(rule, [])
        cells.append(cell)
    found.pop("", None)
    return found


def test_the_contents_list_every_notebook_and_none_holds_output():
    assert {page.source for page in PAGES} == {
        path for page in PAGES for path in page.source.parent.glob("*.ipynb")
    }
    for page in PAGES:
        assert not any(cell.get("outputs") for cell in read_notebook(page)["cells"]), page.address


@pytest.mark.parametrize("game_id", game_ids())
def test_every_rule_has_its_place_and_a_teaching_cell(game_id):
    places = [(rule, page.name, cells) for page in PAGES for rule, cells in sections(page).items()]
    places = [place for place in places if place[0].startswith(game_id)]
    rules = rulebook_for(game_id).rules
    assert sorted((rule, chapter) for rule, chapter, _ in places) == sorted((r.id, r.chapter) for r in rules)
    assert {rule for rule in STABLE_IDS if rule.startswith(game_id)} <= {rule.id for rule in rules}
    for rule, _, cells in places:
        assert any(cell["cell_type"] == "code" and role(cell) == "teaching" for cell in cells), rule


@pytest.mark.parametrize("game_id", game_ids())
def test_every_exercise_is_in_its_chapter(game_id):
    for key, exercise in guide_for(game_id).exercises().items():
        page = next(page for page in PAGES if page.address == f"{game_id}/{exercise.chapter}")
        assert f'Quiz("{game_id}", "{key}")' in [cell["source"] for cell in read_notebook(page)["cells"]]


@pytest.mark.parametrize("language", LANGUAGES)
def test_editions_are_valid_notebooks_with_the_same_code(language):
    def code(notebook):
        return [cell["source"] for cell in notebook["cells"] if cell["cell_type"] == "code"]

    for page in PAGES:
        notebook = edition(page, language)
        nbformat.validate(notebook)
        assert code(notebook) == code(read_notebook(page))


def test_no_link_is_dead_and_no_anchor_is_repeated(documents):
    anchors = {address: [tag["id"] for tag in soup.select("[id]")] for address, soup in documents.items()}
    for address, soup in documents.items():
        assert len(anchors[address]) == len(set(anchors[address])), address
        for link in soup.select("a[href]:not([href^=http])"):
            target, anchor = urldefrag(urljoin(address, link["href"]))
            assert target in documents, (address, link["href"])
            assert not anchor or anchor in anchors[target], (address, link["href"])


def test_the_glossary_has_a_section_for_each_game(documents):
    soup = documents["/ja/guide/glossary.html"]
    assert [heading["id"] for heading in soup.select("article > h2")] == [
        "section-1",
        "section-2",
        "section-3",
    ]
    assert len(soup.select("article > h2 + .figure dl")) == 3


def test_no_markup_or_placeholder_shows_raw(documents):
    for address, soup in documents.items():
        prose = " ".join(t for t in soup.article.strings if not t.find_parent(["pre", "code"]))
        assert not re.findall(r"\*\*|\]\(|\\frac|\$|\{\w+[:}]", prose), address
        # Markdown strikes out whatever lies between two ranges such as 1~3.
        assert not soup.select("article > :is(p, ul, ol) del"), address
