"""A page's notebook as readers get it: translated, with each rule's standing and rulings put in.

Code cells are the same in every language. Their tags say how the site treats them:
`setup` is hidden; `widget` shows only its output and runs live; `figure` shows only its output;
a cell with no tag teaches, and shows both its code and its output.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from threefronts.book.contents import Page
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog, speaking, translations
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.rulebook import (
    Ruling,
    Standing,
    rule_by_id,
    rulebook_for,
    ruling_value,
    standing_badge,
)

_ = Catalog(__name__)

RULE_ANCHOR = re.compile(r' <a id="((?:cards|occult|grail)\.[\w-]+)"></a>$')

Notebook = dict[str, Any]


def read_notebook(page: Page) -> Notebook:
    """The English original, each cell's source as one string."""
    notebook: Notebook = json.loads(page.source.read_text("utf-8"))
    for cell in notebook["cells"]:
        cell["source"] = "".join(cell["source"])
    return notebook


def paragraphs(cell: dict[str, Any]) -> Iterator[tuple[str, str, str]]:
    """A markdown cell's units of translation: (heading marks, text, the id of the rule it opens)."""
    for block in re.split(r"\n{2,}", cell["source"].strip()):
        anchor = RULE_ANCHOR.search(block)
        marks, text = re.findall(r"(?s)^(#+ |)(.*)", RULE_ANCHOR.sub("", block))[0]
        yield marks, text, anchor[1] if anchor else ""


def page_title(page: Page, language: str) -> str:
    prose = (cell["source"] for cell in read_notebook(page)["cells"] if cell["cell_type"] == "markdown")
    heading = re.search(r"(?m)^# +(.+)", "\n".join(prose))
    return translations(language, page.package).gettext(heading[1]) if heading else page.name


def role(cell: dict[str, Any]) -> str:
    """Of a code cell: setup, widget, figure or teaching."""
    tags = cell["metadata"].get("tags", ())
    return next((name for name in ("setup", "widget", "figure") if name in tags), "teaching")


def live_cells(page: Page) -> list[str]:
    """The code that a visitor's kernel runs; none if the page has no widget."""
    code = [cell for cell in read_notebook(page)["cells"] if cell["cell_type"] == "code"]
    if page.own:
        return [cell["source"] for cell in code]
    live = [cell for cell in code if role(cell) in ("setup", "widget")]
    return [cell["source"] for cell in live] if any(role(cell) == "widget" for cell in live) else []


def edition(page: Page, language: str) -> Notebook:
    notebook = read_notebook(page)
    if page.own:
        return notebook
    translate = translations(language, page.package).gettext
    with speaking(language):
        for cell in notebook["cells"]:
            if cell["cell_type"] == "markdown":
                cell["source"] = "\n\n".join(
                    marks + translate(text) + (_rule_mark(rule) if rule else "")
                    for marks, text, rule in paragraphs(cell)
                )
        notebook["cells"] = list(_with_rulings(read_notebook(page)["cells"], notebook["cells"]))
    return notebook


def _rule_mark(rule_id: str) -> str:
    return f' <a id="{rule_id}"></a>{standing_badge(rule_by_id(rule_id).standing)}'


def _with_rulings(originals: list[dict[str, Any]], cells: list[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    """A rule's rulings close its section, which runs to the next cell that opens with a heading."""
    rule_id = ""
    for original, cell in zip(originals, cells, strict=True):
        if cell["cell_type"] == "markdown" and cell["source"].startswith("#"):
            yield from _rulings_cell(rule_id)
            rule_id = next(paragraphs(original))[2]
        yield cell
    yield from _rulings_cell(rule_id)


def _rulings_cell(rule_id: str) -> Iterator[dict[str, Any]]:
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
