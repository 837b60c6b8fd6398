"""HTML cut into its tags and what lies between, so that a few can change while the rest stays as written."""

from contextlib import suppress
from html.parser import HTMLParser
from itertools import accumulate
from typing import NamedTuple

from bs4 import BeautifulSoup, Comment, ParserRejectedMarkup
from markupsafe import Markup, escape


class Piece(NamedTuple):
    html: str
    tag: str = ""
    """Such as `td` or `/td`; empty between tags."""
    attributes: tuple[tuple[str, str | None], ...] = ()

    def get(self, name: str) -> str:
        return dict(self.attributes).get(name) or ""

    def with_attribute(self, name: str, value: str | None) -> "Piece":
        """None takes it away."""
        changed = dict(self.attributes) | {name: value}
        attributes = tuple(pair for pair in changed.items() if pair != (name, None))
        written = "".join(f' {key}="{escape(text or "")}"' for key, text in attributes)
        end = " />" if self.html.endswith("/>") else ">"
        return Piece(f"<{self.tag}{written}{end}", self.tag, attributes)


class _Cutter(HTMLParser):
    def __init__(self, html: str) -> None:
        super().__init__()
        self.html = html
        self.pieces: list[Piece] = []
        self.cut = 0
        self.line_starts = [0, *accumulate(len(line) + 1 for line in html.split("\n"))]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.add(Piece(self.get_starttag_text() or "", tag, tuple(attrs)))

    handle_startendtag = handle_starttag

    def handle_endtag(self, tag: str) -> None:
        self.add(Piece(self.html[self.here() : self.html.find(">", self.here()) + 1], f"/{tag}"))

    def here(self) -> int:
        line, column = self.getpos()
        return self.line_starts[line - 1] + column

    def add(self, piece: Piece) -> None:
        if between := self.html[self.cut : self.here()]:
            self.pieces.append(Piece(between))
        self.pieces.append(piece)
        self.cut = self.here() + len(piece.html)


def cut(html: str) -> list[Piece]:
    cutter = _Cutter(html)
    # Some versions of the parser give up at a stray `<![`. The rest then stays in one piece.
    with suppress(AssertionError):
        cutter.feed(html)
    return [*cutter.pieces, Piece(html[cutter.cut :])]


def contained(html: str, without: tuple[str, ...] = ()) -> Markup:
    """With its open tags closed and its stray closing tags gone, so that the rest of the page is safe.

    Its comments go too: what JupyterLab hid may be meant to stay private.
    """
    try:
        [whole] = BeautifulSoup(f"<tf-whole>{html}", "html.parser").select("tf-whole")
    except ParserRejectedMarkup:
        return escape(str(html))
    for element in list(whole.descendants):
        if isinstance(element, Comment) or getattr(element, "name", None) in without:
            element.extract()
    return Markup(whole.decode_contents())
