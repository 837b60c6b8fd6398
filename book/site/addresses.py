"""The addresses in a piece of HTML: what it links to and what it shows."""

import re
from collections.abc import Callable

from threefronts.book.site.html_pieces import cut

_ADDRESS_ATTRIBUTES = ("href", "src", "poster", "background", "xlink:href")
_ELSEWHERE = re.compile(r"//|(?!attachment:|file:)[a-z][a-z\d+.-]+:", re.IGNORECASE)
_CANDIDATE = re.compile(r"([^\s,]\S*?)(,+(?:\s|$)|\s[^,]*,?|$)")
_CSS_URL = re.compile(r"""url\(\s*(["']?)([^\s"'#)].*?)\1\s*\)""", re.IGNORECASE)
_NOTEBOOK = re.compile(r"(?![a-z]+:)([^#]*)\.ipynb(.*)")

Change = Callable[[str], str | None]


def addresses_in(html: str) -> list[str]:
    """Those that are not another site's."""
    found = []

    def note(address: str) -> str:
        found.append(address)
        return address

    readdressed(html, note)
    return [address for address in found if not _ELSEWHERE.match(address)]


def readdressed(html: str, change: Change) -> str:
    """Where `change` gives None, the address is dropped."""
    pieces, in_style = [], False
    for piece in cut(html):
        for name, value in piece.attributes:
            if value and (changed := _in_attribute(piece.tag, name, value, change)) != value:
                piece = piece.with_attribute(name, changed)
        pieces.append(_in_style(piece.html, change) if in_style else piece.html)
        in_style = piece.tag == "style"
    return "".join(pieces)


def _in_attribute(tag: str, name: str, value: str, change: Change) -> str | None:
    def candidate(found: re.Match[str]) -> str:
        return address + found[2] if (address := change(found[1])) else ""

    if name in _ADDRESS_ATTRIBUTES or (tag, name) == ("object", "data"):
        return change(value)
    if name == "srcset":
        return _CANDIDATE.sub(candidate, value)
    return _in_style(value, change) if name == "style" else value


def _in_style(css: str, change: Change) -> str:
    def url(found: re.Match[str]) -> str:
        address = change(found[2])
        return found[0] if address == found[2] else f'url("{address}")' if address else "none"

    return _CSS_URL.sub(url, css)


def with_page_links(html: str) -> str:
    """For the book's own notebooks, which lie as their pages do."""
    return readdressed(html, lambda a: found.expand(r"\1.html\2") if (found := _NOTEBOOK.fullmatch(a)) else a)
