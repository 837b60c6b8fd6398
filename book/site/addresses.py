"""The addresses in a piece of HTML: what it links to and what it shows."""

import re
from collections.abc import Callable, Iterator

from threefronts.book.site.html_pieces import Piece, cut

_ADDRESS_ATTRIBUTES = ("href", "src", "poster")
_ELSEWHERE = re.compile(r"//|(?!attachment:|file:)[a-z][a-z\d+.-]+:", re.IGNORECASE)
_NOTEBOOK = re.compile(r"(?![a-z]+:)([^#]*)\.ipynb(.*)")


def _addresses(piece: Piece) -> Iterator[tuple[str, str]]:
    names = (*_ADDRESS_ATTRIBUTES, "data") if piece.tag == "object" else _ADDRESS_ATTRIBUTES
    return ((name, address) for name, address in piece.attributes if address and name in names)


def addresses_in(html: str) -> list[str]:
    """Those that are not another site's."""
    return [
        address
        for piece in cut(html)
        for _name, address in _addresses(piece)
        if not _ELSEWHERE.match(address)
    ]


def readdressed(html: str, change: Callable[[str], str | None]) -> str:
    """Where `change` gives None, the address is dropped."""
    pieces = []
    for piece in cut(html):
        for name, address in _addresses(piece):
            if (changed := change(address)) != address:
                piece = piece.with_attribute(name, changed)
        pieces.append(piece.html)
    return "".join(pieces)


def with_page_links(html: str) -> str:
    """For the book's own notebooks, which lie as their pages do."""
    return readdressed(html, lambda a: found.expand(r"\1.html\2") if (found := _NOTEBOOK.fullmatch(a)) else a)
