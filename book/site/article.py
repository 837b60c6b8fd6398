"""Runs a page's notebook and writes its article: prose, teaching cells and widgets' opening pictures.

It runs in a process of its own (`python -m`, with a job on standard input), because notebooks may
do anything and the server should stay small.
"""

import base64
import io
import json
import os
import pickle
import sys
import threading
from contextlib import chdir
from dataclasses import asdict
from typing import Any

from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.display import publish_display_data
from IPython.utils.capture import capture_output
from ipywidgets import Widget
from markupsafe import Markup
from pygments import highlight
from pygments.formatters import HtmlFormatter
from pygments.lexers import PythonLexer
from traitlets.config import Config

from threefronts.book.contents import Page
from threefronts.book.notebooks import edition, role
from threefronts.book.site import ARTICLE_MARK, WIDGET_VIEW
from threefronts.book.site.live import begin, widget_by_id
from threefronts.book.site.output_widgets import redirect_outputs
from threefronts.book.site.prose import Heading, render_prose, typeset
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog
from threefronts.widgets.edition import Edition
from threefronts.widgets.kit.markup import Child, join, tag
from threefronts.widgets.kit.panel import Panel

_ = Catalog(__name__)

_MARKDOWN = "text/markdown"


class _Article:
    def __init__(self, shell: Any, page: Page, language: str) -> None:
        self.shell = shell
        self.page = page
        self.headings: list[Heading] = []
        self.panels = 0
        self.stock_widgets = 0
        shell.reset()
        self.html = str(join(self._cell(cell) for cell in edition(page, language)["cells"]))
        Widget.close_all()

    def _cell(self, cell: dict[str, Any]) -> Child:
        if cell["cell_type"] == "markdown":
            return Markup(render_prose(cell["source"], self.headings, cell.get("attachments")))
        if cell["cell_type"] != "code" or not cell["source"].strip():
            return None
        with capture_output() as captured:
            result = self.shell.run_cell(cell["source"])
        if error := result.error_before_exec or result.error_in_exec:
            message = _.later("{file}: the cell that starts with “{line}” fails: {error}")
            line = cell["source"].strip().splitlines()[0]
            raise InputError(message(file=self.page.source, line=line, error=repr(error)))
        outputs = [output.data for output in captured.outputs]
        if role(cell) == "figure" and not self.page.own and any(_MARKDOWN in data for data in outputs):
            return [self._prose_or_figure(data) for data in outputs]
        shown = [self._output(data) for data in outputs]
        if role(cell) == "setup" and not self.page.own:
            return None
        if captured.stdout and role(cell) != "setup":
            shown.insert(0, tag("pre.value", captured.stdout))
        if role(cell) != "teaching":
            return shown and tag(".figure", shown)
        code = Markup(highlight(cell["source"], PythonLexer(), HtmlFormatter(nowrap=True)).rstrip())
        source = tag("pre.source", tag("code", code), lang="en", translate="no")
        return tag(".cell", source, shown and tag(".result", shown, tabindex=0))

    def _prose_or_figure(self, data: dict[str, Any]) -> Child:
        """The Markdown that a figure cell displays is part of the text, and its headings are the page's."""
        if _MARKDOWN in data:
            return Markup(render_prose(data[_MARKDOWN], self.headings))
        return tag(".figure", self._output(data))

    def _output(self, data: dict[str, Any]) -> Child:
        if WIDGET_VIEW in data:
            widget = widget_by_id(data[WIDGET_VIEW]["model_id"])
            if not isinstance(widget, Panel):
                self.stock_widgets += 1
                return tag("div", data_stock_widget=self.stock_widgets - 1)
            self.panels += 1
            remembers = json.dumps(widget.remembers)
            return tag(".tf", Markup(widget.html), data_panel=self.panels - 1, data_remembers=remembers)
        if markup := data.get("text/html") or data.get("image/svg+xml"):
            return Markup(markup)
        if _MARKDOWN in data:
            return Markup(render_prose(data[_MARKDOWN], []))
        if "text/latex" in data:
            return Markup(typeset(data["text/latex"].strip("$").removeprefix(r"\displaystyle"), block=True))
        for kind in ("image/png", "image/jpeg"):
            if image := data.get(kind):
                encoded = base64.b64encode(image).decode() if isinstance(image, bytes) else image
                return tag("img", src=f"data:{kind};base64,{encoded}", alt=data.get("text/plain", ""))
        return tag("pre.value", data.get("text/plain", ""), translate="no")


class _ShownLikeAnyOutput(DisplayHook):
    """A cell's value joins its other outputs, in place of being printed after a prompt."""

    def write_output_prompt(self) -> None:
        pass

    def write_format_data(self, format_dict: Any, md_dict: Any = None) -> None:
        publish_display_data(format_dict, md_dict)  # type: ignore[no-untyped-call]


def write_articles(language: str, book_edition: Edition, pages: list[Page]) -> None:
    # A notebook may put something else in the place of `sys.stdout`.
    output = sys.stdout.buffer
    config = Config(HistoryManager={"enabled": False})
    shell = InteractiveShell.instance(config=config, displayhook_class=_ShownLikeAnyOutput)
    # With no kernel, what a GM's `Output` shows would land in the text, as a frozen copy of it.
    redirect_outputs(lambda output: capture_output())
    for page in pages:
        begin(language, asdict(book_edition))
        with chdir(page.source.parent):
            article = _Article(shell, page, language)
        fields = ("html", "headings", "panels", "stock_widgets")
        rendered = json.dumps({name: getattr(article, name) for name in fields})
        output.write(ARTICLE_MARK + rendered.encode() + b"\n")
        output.flush()


def _end_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    job = pickle.load(sys.stdin.buffer)
    sys.stdin = io.StringIO()
    threading.Thread(target=_end_with_parent, daemon=True).start()
    try:
        write_articles(*job)
    except InputError as problem:
        sys.exit(str(problem))
