"""Where a notebook's links and pictures lead on the site.

Of a GM's folder, this publishes the files that a listed notebook refers to, and nothing else.
"""

import hashlib
import mimetypes
import posixpath
import re
from base64 import b64decode
from collections.abc import Callable
from pathlib import Path
from urllib.parse import quote, unquote

from threefronts.book.contents import Book, Page
from threefronts.book.site.addresses import readdressed
from threefronts.book.site.article import Article
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_EMBEDDED = re.compile(r"data:(image/(?:png|jpeg|gif|svg\+xml));base64,([A-Za-z\d+/\s]+=*)\s*")
_PARTS = re.compile(r"([^?#]*)[^#]*#?(.*)", re.DOTALL)


class Links:
    """Those of one of a GM's notebooks. `anchor` finds a place in a page by any of its names."""

    def __init__(
        self, book: Book, page: Page, article: Article, anchor: Callable[[Page, str], str | None]
    ) -> None:
        self._book, self._page, self._anchor = book, page, anchor
        self._root = page.folder_of_book
        self.files: dict[str, bytes] = {}
        """By their paths from the site's base."""
        self.sought: set[Path] = set()
        """The files that were looked for, there or not."""
        self.remarks: list[str] = []
        self.leads_to: dict[str, str | None] = {}
        for address, place in article["addresses"].items():
            try:
                self.leads_to[address] = self._follow(address)
            except InputError as problem:
                self.leads_to[address] = None
                self.remarks.append(f"{place}: “{unquote(address)}”: {problem}")
        self.html = readdressed(article["html"], self._published)

    def _published(self, address: str) -> str | None:
        """Embedded pictures become files too, so that the text does not wait for them."""
        if (picture := _EMBEDDED.fullmatch(address)) and len("".join(picture[2].split())) % 4 == 0:
            return self._publish(f"picture{mimetypes.guess_extension(picture[1])}", b64decode(picture[2]))
        return self.leads_to.get(address, address)

    def _follow(self, address: str) -> str:
        path, fragment = _PARTS.findall(address.strip())[0]
        if not path:
            return self._place_in(self._page, fragment) or "#"
        path = unquote(path)
        # JupyterLab takes a leading slash for the folder that it was opened in.
        written = self._root / path.lstrip("/") if path.startswith("/") else self._page.source.parent / path
        if "\0" in path or path.lower().startswith("file:"):
            raise InputError(_("It is outside the book’s folder, so it is not published. Copy it in."))
        file = written.resolve()
        if page := self._page_at(file, path):
            return f"../{quote(page.address)}.html{self._place_in(page, fragment)}"
        if not file.is_relative_to(self._root):
            raise InputError(_("It is outside the book’s folder, so it is not published. Copy it in."))
        self.sought.add(file)
        if not file.is_file():
            raise InputError(_("The book’s folder has no such file."))
        if file.suffix.lower() == ".ipynb":
            raise InputError(_("This notebook is not published. List it in book.toml, or remove the link."))
        return self._publish(file.name, file.read_bytes()) + (fragment and f"#{fragment}")

    def _page_at(self, file: Path, path: str) -> Page | None:
        """By its notebook or, failing any such file, by its address on the site."""
        notebooks = {self._root / f"{page.address}.ipynb": page for page in self._book.pages if not page.own}
        notebooks |= {page.source: page for page in self._book.pages if page.own}
        if file in notebooks or (file.is_relative_to(self._root) and file.exists()):
            return notebooks.get(file)
        address, suffix = posixpath.splitext(posixpath.normpath(f"{self._page.folder}/{path}"))
        is_page = suffix in (".html", ".ipynb", "")
        return next((page for page in self._book.pages if is_page and page.address == address), None)

    def _place_in(self, page: Page, fragment: str) -> str:
        # One with "=" carries an encounter or a fight for the page's widgets.
        if not fragment or "=" in fragment:
            return fragment and f"#{fragment}"
        if not (anchor := self._anchor(page, unquote(fragment))):
            raise InputError(_("The page has no such heading."))
        return f"#{quote(anchor)}"

    def _publish(self, name: str, content: bytes) -> str:
        """Under its content's digest, which tells nothing of the GM's folder and is never stale."""
        path = f"files/{hashlib.sha256(content).hexdigest()[:16]}/{name}"
        self.files[path] = content
        return f"../../{quote(path)}"
