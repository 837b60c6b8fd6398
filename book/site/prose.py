"""Markdown as the site's HTML: math typeset, links pointed at pages, headings given anchors."""

import re
from collections.abc import Iterable, Iterator, Mapping
from itertools import cycle, pairwise, takewhile
from typing import Any, NamedTuple

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.token import Token
from markupsafe import Markup
from mdit_py_plugins.dollarmath import dollarmath_plugin

from threefronts.book.site.html_pieces import Piece, cut
from threefronts.widgets.kit.markup import tag

_NOTEBOOK_ADDRESS = re.compile(r"(?![a-z]+:)([^#]*)\.ipynb(.*)")
_STRONG = re.compile(r"\*\*([^*\s][^*]*)\*\*")


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


def typeset(latex: str, *, block: bool) -> str:
    math: str = convert(latex, display="block" if block else "inline")
    return str(tag(".math-block", Markup(math), tabindex=0)) if block else math


def _unspaced_emphasis(state: StateCore) -> None:
    """CommonMark leaves **「語」**を as text: Japanese and Korean put no space after it."""

    def split(text: str) -> Iterator[Token]:
        for index, part in enumerate(_STRONG.split(text)):
            words = Token("text", "", 0, content=part)
            strong = (Token("strong_open", "strong", 1), words, Token("strong_close", "strong", -1))
            yield from strong if index % 2 else [words]

    for block in state.tokens:
        if block.children:
            parts = (split(token.content) if token.type == "text" else [token] for token in block.children)
            block.children = [token for part in parts for token in part]


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        renderer=lambda latex, options: typeset(latex, block=options["display_mode"]),
    )
)
_MARKDOWN.core.ruler.before("text_join", "unspaced_emphasis", _unspaced_emphasis)


def render_prose(source: str, headings: list[Heading], attachments: Mapping[str, Any] | None = None) -> str:
    """The HTML of one cell. Its headings are added to `headings`."""
    embedded = {
        f"attachment:{_MARKDOWN.normalizeLink(name)}": "data:{};base64,{}".format(*next(iter(bundle.items())))
        for name, bundle in (attachments or {}).items()
    }
    # The result is read, rather than Markdown's tokens, since a cell may hold HTML of its own.
    pieces = (_published(piece, embedded) for piece in cut(_MARKDOWN.render(source)))
    written = []
    for piece in pieces:
        if piece.html in ("<h2>", "<h3>"):
            written.append(_anchored(int(piece.tag[1]), _inside(piece, pieces), headings))
        elif piece.html == "<table>":
            written.append(_framed(_inside(piece, pieces)))
        else:
            written.append(piece.html)
    return "".join(written)


def _published(piece: Piece, embedded: Mapping[str, str]) -> Piece:
    """A link to a notebook leads to its page, and an attachment is carried in the page."""
    for name, address in piece.attributes:
        if address and address in embedded:
            piece = piece.with_attribute(name, embedded[address])
        elif name == "href" and (notebook := _NOTEBOOK_ADDRESS.fullmatch(address or "")):
            piece = piece.with_attribute(name, notebook.expand(r"\1.html\2"))
    return piece


def _anchored(level: int, content: list[Piece], headings: list[Heading]) -> str:
    """An empty `<a id>` gives a heading its anchor. What follows both it and a title is a badge."""
    # Numbered, not named, so that an anchor is the same in every language.
    anchor, title, after = f"section-{len(headings) + 1}", _joined(content), None
    for index, (piece, following) in enumerate(pairwise(content)):
        if piece.tag == "a" and piece.get("id") and following.tag == "/a":
            anchor, before, rest = piece.get("id"), _joined(content[:index]), _joined(content[index + 2 :])
            title, after = (before.rstrip(), [" ", rest]) if before.strip() else (rest.strip(), None)
            break
    headings.append(Heading(level, anchor, title.striptags()))
    return tag(f"h{level}", tag("a.self-link", title, href=f"#{anchor}"), after, id=anchor)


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
