"""A notebook that has been run, as an article: prose, teaching cells and widgets' opening pictures."""

import json
import re
from collections.abc import Iterator
from html import unescape
from typing import Any, TypedDict

from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer

from threefronts.book.contents import Page
from threefronts.book.notebooks import cell_place, role
from threefronts.book.site import WIDGET_VIEW
from threefronts.book.site.addresses import addresses_in, with_page_links
from threefronts.book.site.execution import Run
from threefronts.book.site.html_pieces import contained, cut
from threefronts.book.site.markdown import markdown
from threefronts.book.site.outputs import MARKDOWN, Output, form_of, forms_lost, merged, output_html
from threefronts.book.site.prose import IGNORED_IN_MARKDOWN, Heading, Prose
from threefronts.book.templates import Cell
from threefronts.rules.core.packages import plug_in_packages
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, join, tag

_ = Catalog(__name__)

_MARK = re.compile(r"""(?:\sid|<a\s+name)=["']?((?<=")[^"]+|(?<=')[^']+|[^\s>]+)""")


class Article(TypedDict):
    """Plain data, so that it can be kept as JSON."""

    html: str
    """A GM's links and pictures are still as written; see `links`."""
    headings: list[Heading]
    anchors: dict[str, str]
    """Each place that a link can lead to, by every name that it has here or in JupyterLab."""
    panels: int
    stock_widgets: int
    macros: dict[str, str]
    remarks: list[str]
    """What the page does not show as JupyterLab did, and why."""
    addresses: dict[str, str]
    """What a GM's notebook links to or shows, and the first cell that does."""
    widget_addresses: list[str]
    """Those of them that ordinary widgets have."""
    widget_errors: list[str]
    """The kinds of error that their `Output`s open with."""
    widget_cells: list[int]
    value_cells: list[int]
    """Those that show the value of their last line."""
    notes: dict[str, Any]
    has_language: bool
    """False for a GM's notebook that uses nothing of the book, and so is the same in every language."""


def article_of(page: Page, run: Run) -> Article:
    return _Writer(page, run).article


def _uses_the_book(run: Run) -> bool:
    code = [cell["source"] for cell in run.cells if cell["cell_type"] == "code"]
    runs_other_files = any(name.endswith((".py", ".ipynb")) for name in run.notes["inputs"])
    return runs_other_files or any(name in "".join(code) for name in ("threefronts", *plug_in_packages()))


class _Writer:
    def __init__(self, page: Page, run: Run) -> None:
        self.page, self.widgets, self.prose = page, run.widgets, Prose()
        self.article = Article(
            html="",
            headings=self.prose.headings,
            anchors={},
            panels=0,
            stock_widgets=0,
            macros={},
            remarks=[],
            addresses={},
            widget_addresses=[],
            widget_errors=[],
            widget_cells=[],
            value_cells=[],
            notes=run.notes,
            has_language=not page.own or _uses_the_book(run),
        )
        html = "".join(self._written(index, cell) for index, cell in enumerate(run.cells))
        self.article["html"] = html
        self.article["anchors"] = self.prose.named | {
            unescape(mark): unescape(mark) for mark in _MARK.findall(html)
        }
        self.article["macros"] = self.prose.macros

    def _written(self, index: int, cell: Cell) -> str:
        self.place = f"{self.page.source}: {cell_place(index, cell)}"
        if any(WIDGET_VIEW in output.get("data", {}) for output in cell.get("outputs", ())):
            self.article["widget_cells"].append(index)
        if any(output["output_type"] == "execute_result" for output in cell.get("outputs", ())):
            self.article["value_cells"].append(index)
        html = str(join(self._cell(cell)))
        self._remark_on_math()
        if self.page.own:
            self._note_addresses(html)
            return html
        return with_page_links(html) if ".ipynb" in html else html

    def _cell(self, cell: Cell) -> Child:
        if not cell["source"].strip():
            return None
        if cell["cell_type"] == "markdown":
            text = self.prose.text(cell["source"], cell.get("attachments"))
            return self._own_text(text) if self.page.own else text
        if cell["cell_type"] != "code":
            self._remark(_("A raw cell is not published. Make it a Markdown cell to show it."))
            return None
        if role(cell) == "setup" and not self.page.own:
            return None
        outputs = list(merged(self._without_warnings(cell["outputs"])))
        if role(cell) == "setup":
            outputs = [output for output in outputs if "data" in output]
        if role(cell) == "figure" and MARKDOWN in map(form_of, outputs):
            # The Markdown that a figure cell displays is part of the text.
            return [
                self._output(o) if form_of(o) == MARKDOWN else tag(".figure", self._output(o))
                for o in outputs
            ]
        shown = [self._output(output) for output in outputs]
        if self.page.own:
            shown = [tag(".output", contained(join([each]))) for each in shown]
        if role(cell) != "teaching":
            return shown and tag(".figure", shown)
        code = Markup(highlight(cell["source"], PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())
        source = tag("pre.source", tag("code", code), lang="en", translate="no")
        return tag(".cell", source, shown and tag(".result", shown, tabindex=0))

    def _own_text(self, html: str) -> Markup:
        pieces = cut(html)
        if any(piece.tag in IGNORED_IN_MARKDOWN for piece in pieces):
            self._remark(_("As in JupyterLab, Markdown's <style> and <script> are left out. Use %%html."))
        if any(piece.get("class") == "language-mermaid" for piece in pieces):
            self._remark(_("A Mermaid diagram shows as its source. Put in a picture of it instead."))
        return contained(html, IGNORED_IN_MARKDOWN)

    def _without_warnings(self, outputs: list[Output]) -> list[Output]:
        """They name files of the author's computer, so the author gets them and readers do not."""
        if warned := "".join(o["text"] for o in outputs if o.get("name") == "stderr").strip():
            self._remark(_("Its warning is not published: {warning}", warning=warned.splitlines()[0]))
        return [output for output in outputs if output.get("name") != "stderr"]

    def _output(self, output: Output) -> Child:
        if view := output.get("data", {}).get(WIDGET_VIEW):
            return self._widget(view["model_id"])
        if lost := forms_lost(output):
            self._remark(_("The site cannot show an output of the kind {kind}.", kind=lost[0]))
        return output_html(output, self.prose)

    def _widget(self, model: str) -> Child:
        state = self.widgets[model]
        if "remembers" in state:
            self.article["panels"] += 1
            number, remembers = self.article["panels"] - 1, json.dumps(state["remembers"])
            return tag(".tf", Markup(state["html"]), data_panel=number, data_remembers=remembers)
        self.article["stock_widgets"] += 1
        picture = join(self._still(state))
        self.article["widget_addresses"] += addresses_in(picture)
        return tag("div", tag(".still", picture), data_stock_widget=self.article["stock_widgets"] - 1)

    def _still(self, state: dict[str, Any]) -> Iterator[Child]:
        """What an ordinary widget says as the page opens, to be read until it is live."""
        kind, value = state["_model_name"].removesuffix("Model"), state.get("value", "")
        if (library := state["_model_module"]) != "anywidget" and not library.startswith("@jupyter-widgets/"):
            self._remark(_("The site cannot show a widget of {library}.", library=library))
        if kind == "Output":
            for output in merged(self._without_warnings(state["outputs"])):
                if view := output.get("data", {}).get(WIDGET_VIEW):
                    yield from self._still(self.widgets[view["model_id"]])
                elif "ename" in output:
                    self.article["widget_errors"].append(output["ename"])
                    self._remark(f"{output['ename']}: {output['evalue']}")
                elif form_of(output) == MARKDOWN:
                    yield self.prose.math(markdown(output["data"][MARKDOWN]))
                else:
                    yield tag(".output", output_html(output, self.prose))
        elif kind in ("HTML", "HTMLMath"):
            yield tag("div", contained(value if kind == "HTML" else self.prose.math(value)))
        elif "children" in state:
            for child in state["children"]:
                yield from self._still(self.widgets[child.removeprefix("IPY_MODEL_")])
        else:
            if isinstance(index := state.get("index"), int):
                value = state["_options_labels"][index]
            is_said = isinstance(value, str | int | float) and kind != "Password"
            yield tag(
                "p", self.prose.math(join([state.get("description"), " ", str(value) if is_said else ""]))
            )

    def _remark(self, problem: str) -> None:
        self.article["remarks"].append(f"{self.place}: {problem}")

    def _remark_on_math(self) -> None:
        for formula, reason in self.prose.faults:
            self._remark(
                _("The formula {formula} cannot be typeset: {reason}", formula=formula, reason=reason)
            )
        self.prose.faults.clear()

    def _note_addresses(self, html: str) -> None:
        for address in addresses_in(html):
            self.article["addresses"].setdefault(address, self.place)
