"""A page's notebook as readers get it: translated, with each rule's standing and rulings put in.

Code cells are the same in every language. Their tags say how the site treats them:
`setup` is hidden; `widget` shows only its output and runs live; `figure` shows only its output;
a cell with no tag teaches, and shows both its code and its output.
"""

import re
from collections.abc import Callable, Iterator
from typing import Any

from threefronts.book.contents import Page
from threefronts.book.site.prose import title_in
from threefronts.book.templates import Cell, for_game, sentences
from threefronts.rules.core.errors import located
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog, Phrase, speaking, translations
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.published import notebook_at
from threefronts.widgets.rulebook import (
    RULE_ANCHOR,
    Ruling,
    Standing,
    rule_by_id,
    rulebook_for,
    ruling_value,
    standing_badge,
)

_ = Catalog(__name__)

Notebook = dict[str, Any]


def read_notebook(page: Page, language: str = "en") -> Notebook:
    """Translated and, if it is a template, filled in for its game."""
    notebook = notebook_at(page.source, page.saved)
    return notebook | {"cells": _filled(notebook["cells"], page, language)}


def _filled(cells: list[Cell], page: Page, language: str) -> list[Cell]:
    def translate(text: str) -> str:
        return Phrase(page.package, text).in_language(language)

    if page.own:
        return cells
    if page.is_template:
        game = game_by_id(page.folder)
        return [filled for cell in cells for filled in for_game(cell, game, language, translate)]
    kept = (cell for cell in cells if not {*page.without} & {*cell["metadata"].get("tags", ())})
    return [_rewritten(cell, translate) for cell in kept]


def _rewritten(cell: Cell, translate: Callable[[str], str]) -> Cell:
    if cell["cell_type"] != "markdown":
        return cell
    blocks = (marks + translate(text) + (rule and _anchor(rule)) for marks, text, rule in paragraphs(cell))
    return cell | {"source": "\n\n".join(blocks)}


def _anchor(rule_id: str) -> str:
    return f' <a id="{rule_id}"></a>'


def messages(page: Page) -> Iterator[str]:
    """What its catalogs are asked for."""
    for cell in notebook_at(page.source, page.saved)["cells"]:
        if cell["cell_type"] == "markdown" and page.is_template:
            yield from sentences(cell["source"])
        elif cell["cell_type"] == "markdown":
            yield from (text for _marks, text, _rule in paragraphs(cell))


def paragraphs(cell: Cell) -> Iterator[tuple[str, str, str]]:
    """A markdown cell's units of translation: (heading marks, text, the id of the rule it opens)."""
    for block in re.split(r"\n{2,}", cell["source"].strip()):
        anchor = RULE_ANCHOR.search(block)
        marks, text = re.findall(r"(?s)^(#+ |)(.*)", RULE_ANCHOR.sub("", block))[0]
        yield marks, text, anchor[1] if anchor else ""


def page_title(page: Page, language: str) -> str:
    cells = notebook_at(page.source, page.saved)["cells"]
    prose = [cell["source"] for cell in cells if cell["cell_type"] == "markdown"]
    if page.own:
        return next(filter(None, map(title_in, prose)), page.name)
    heading = re.search(r"(?m)^# +(.+)", "\n".join(prose))
    return translations(language, page.package).gettext(heading[1]) if heading else page.name


def cell_place(index: int, cell: Cell) -> str:
    """How a message names it."""
    opening = cell["source"].strip().partition("\n")[0]
    return _(
        "cell {number} (“{opening}”)", number=index + 1, opening=opening[:40] + "…" * (len(opening) > 40)
    )


def role(cell: Cell) -> str:
    """Of a code cell: setup, widget, figure or teaching."""
    tags = cell["metadata"].get("tags", ())
    return next((name for name in ("setup", "widget", "figure") if name in tags), "teaching")


def runs_again(cell: Cell) -> bool:
    """Whether a cell of a GM's is code that a reader's kernel can run to its end."""
    is_exempt = {"raises-exception", "skip-execution"} & {*cell["metadata"].get("tags", ())}
    return cell["cell_type"] == "code" and not is_exempt


def live_cells(page: Page) -> list[str]:
    """The code that a visitor's kernel runs: all of a GM's, and of the book's what its widgets need."""
    code = _filled(
        [cell for cell in notebook_at(page.source, page.saved)["cells"] if cell["cell_type"] == "code"],
        page,
        "en",
    )
    if page.own:
        return [cell["source"] for cell in code if runs_again(cell)]
    live = [cell for cell in code if role(cell) in ("setup", "widget")]
    return [cell["source"] for cell in live] if any(role(cell) == "widget" for cell in live) else []


def edition(page: Page, language: str) -> Notebook:
    notebook = read_notebook(page, language)
    if page.own:
        return notebook
    with speaking(language), located(str(page.source)):
        return notebook | {"cells": list(_with_rules(notebook["cells"]))}


def _with_rules(cells: list[Cell]) -> Iterator[Cell]:
    """A rule's rulings close its section, which runs to the next cell that opens with a heading."""
    rule_id = ""
    for cell in cells:
        if cell["cell_type"] != "markdown":
            yield cell
            continue
        if cell["source"].startswith("#"):
            yield from _rulings_cell(rule_id)
            rule_id = next(paragraphs(cell))[2]
        blocks = (marks + text + (rule and _rule_mark(rule)) for marks, text, rule in paragraphs(cell))
        yield cell | {"source": "\n\n".join(blocks)}
    yield from _rulings_cell(rule_id)


def _rule_mark(rule_id: str) -> str:
    return f"{_anchor(rule_id)}{standing_badge(rule_by_id(rule_id).standing)}"


def _rulings_cell(rule_id: str) -> Iterator[Cell]:
    game_id = rule_id.partition(".")[0]
    rulings = rulebook_for(game_id).rulings if rule_id else ()
    if notes := [_ruling_note(game_id, ruling) for ruling in rulings if ruling.rule == rule_id]:
        source = str(tag(".tf-ruling", notes))
        yield {"cell_type": "markdown", "id": rule_id.replace(".", "-"), "metadata": {}, "source": source}


def _ruling_note(game_id: str, ruling: Ruling) -> Child:
    badge, reason = standing_badge(Standing.RULING), tag("span.tf-reason", ruling.reason)
    if not ruling.name:
        return tag("p", badge, " ", ruling.text, " ", reason)
    key = keys_of(game_by_id(game_id).rulings_type)[ruling.name]
    default = tag("b", _("Default: {value}.", value=ruling_value(key, key.default)))
    change = tag("a", _("The GM can change this."), href=f"../{game_id}/rulings.ipynb")
    return tag("p", badge, " ", ruling.text, " ", default, " ", reason, " ", change)
