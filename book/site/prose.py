"""Markdown as the site's HTML: math typeset, headings given anchors, tables fitted to a phone."""

import re
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import cycle, pairwise, takewhile
from typing import Any, NamedTuple
from urllib.parse import unquote

from markupsafe import Markup

from threefronts.book.site.html_pieces import Piece, contained, cut
from threefronts.book.site.markdown import markdown, typeset
from threefronts.widgets.kit.markup import tag

IGNORED_IN_MARKDOWN = ("style", "script")
"""By JupyterLab."""

_HEADING = re.compile(r"<h[1-6]>")


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


class Prose:
    """One page's text, given a piece at a time and in order."""

    def __init__(self) -> None:
        self.headings: list[Heading] = []
        """Those of sections and subsections."""
        self.named: dict[str, str] = {}
        """Every heading's anchor, by the name that JupyterLab links to it by."""
        self.macros: dict[str, str] = {}
        self.faults: list[tuple[str, str]] = []
        self._count = 0

    def math(self, html: str) -> Markup:
        html, self.macros, faults = typeset(html, self.macros)
        self.faults += faults
        return Markup(html)

    def text(self, source: str, attachments: Mapping[str, Any] | None = None) -> Markup:
        # The result is read, rather than Markdown's tokens, since a cell may hold HTML of its own.
        pieces = (_with_attachments(piece, attachments or {}) for piece in cut(self.math(markdown(source))))
        written = []
        for piece in pieces:
            if _HEADING.fullmatch(piece.html):
                written.append(self._anchored(int(piece.tag[1]), _inside(piece, pieces)))
            elif piece.html == "<table>":
                written.append(_framed(_inside(piece, pieces)))
            else:
                written.append(piece.html)
        return Markup("".join(written))

    def _anchored(self, level: int, content: list[Piece]) -> str:
        """An empty `<a id>` gives a heading its anchor. What follows both it and a title is a badge."""
        is_section = level in (2, 3)
        # Numbered, not named, so that an anchor is the same in every language.
        self._count += 1
        anchor = f"section-{len(self.headings) + 1}" if is_section else f"heading-{self._count}"
        title, after = _joined(content), None
        for index, (piece, following) in enumerate(pairwise(content)):
            if piece.tag == "a" and piece.get("id") and following.tag == "/a":
                anchor, before, rest = (
                    piece.get("id"),
                    _joined(content[:index]),
                    _joined(content[index + 2 :]),
                )
                title, after = (before.rstrip(), [" ", rest]) if before.strip() else (rest.strip(), None)
                break
        self.named[anchor] = anchor
        for words in (title, _joined(content)):
            self.named.setdefault(words.striptags().replace(" ", "-"), anchor)
        if is_section:
            self.headings.append(Heading(level, anchor, title.striptags()))
            # A link cannot hold another.
            title = title if "<a " in title else tag("a.self-link", title, href=f"#{anchor}")
        return tag(f"h{level}", title, after, id=anchor)


@lru_cache(maxsize=256)
def title_in(source: str) -> str:
    """The words of a cell's first main heading, if it has one."""
    pieces = iter(cut(typeset(markdown(source), {}).html))
    return next((_joined(_inside(piece, pieces)).striptags() for piece in pieces if piece.tag == "h1"), "")


@lru_cache(maxsize=1024)
def words_in(source: str) -> str:
    """Those that a reader of the cell sees."""
    return contained(markdown(source), IGNORED_IN_MARKDOWN).striptags()


def _with_attachments(piece: Piece, attachments: Mapping[str, Any]) -> Piece:
    for name, address in piece.attributes:
        scheme, _, file = (address or "").partition(":")
        if scheme == "attachment" and (bundle := attachments.get(file) or attachments.get(unquote(file))):
            kind, content = next(iter(bundle.items()))
            piece = piece.with_attribute(name, f"data:{kind};base64,{''.join(content)}")
    return piece


def _framed(content: list[Piece]) -> str:
    """Each cell carries its column's heading, since a phone stacks a row's cells."""
    rest = iter(content)
    labels = cycle([_joined(_inside(piece, rest)).striptags() for piece in rest if piece.tag == "th"] or [""])
    labeled = (p.with_attribute("data-label", next(labels)) if p.tag == "td" else p for p in content)
    return tag(".table-frame", tag("table", _joined(labeled)), tabindex=0)


def _inside(opening: Piece, rest: Iterator[Piece]) -> list[Piece]:
    return list(takewhile(lambda piece: piece.tag != f"/{opening.tag}", rest))


def _joined(pieces: Iterable[Piece]) -> Markup:
    return Markup("".join(piece.html for piece in pieces))
