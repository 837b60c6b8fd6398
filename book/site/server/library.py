"""The site's pages and files, compressed once and kept in memory. Nothing else can be asked for."""

import asyncio
import gzip
import hashlib
import mimetypes
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from threefronts.book.contents import Book, Page
from threefronts.book.site.articles import render_missing
from threefronts.book.site.pages import Site

# Python's own table: the system's may call a script plain text, which browsers refuse to run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")


class Resource:
    def __init__(self, name: str, content: bytes) -> None:
        kind = _TYPES.guess_type(name)[0] or "application/octet-stream"
        self.content_type = f"{kind}; charset=utf-8" if kind.startswith("text/") else kind
        self.content = content
        self.gzipped = gzip.compress(content, 6)
        self.etag = f'W/"{hashlib.sha256(content).hexdigest()[:20]}"'


@dataclass(frozen=True)
class RenderedPage:
    resource: Resource
    facts: dict[str, Any]


class Library:
    def __init__(self, book: Book, render_ahead: bool) -> None:
        self.book = book
        self.pages = {page.address: page for page in book.pages}
        self._site = Site(book, "served")
        # A fault in a GM's notebook is reported now, to the GM, rather than later to a reader.
        render_missing([page for page in book.pages if page.own], "en", book.edition)
        runtime = Path(__file__).with_name("runtime.js").read_bytes()
        files = self._site.files() | {"assets/runtime.js": runtime}
        self.files = {name: Resource(name, content) for name, content in files.items()}
        self._render_ahead = render_ahead
        self._languages_begun: set[str] = set()
        self._rendered: dict[tuple[str, str], asyncio.Future[RenderedPage]] = {}
        self._renderers = ThreadPoolExecutor(4)

    async def page(self, page: Page, language: str) -> RenderedPage:
        key = (page.address, language)
        if key not in self._rendered:
            self._rendered[key] = asyncio.wrap_future(self._renderers.submit(self._render, page, language))
        try:
            rendered = await self._rendered[key]
        except Exception:
            self._rendered.pop(key, None)
            raise
        if self._render_ahead and language not in self._languages_begun:
            self._languages_begun.add(language)
            self._renderers.submit(render_missing, self.book.pages, language, self.book.edition)
        return rendered

    def close(self) -> None:
        self._renderers.shutdown(wait=False, cancel_futures=True)

    def _render(self, page: Page, language: str) -> RenderedPage:
        resource = Resource("page.html", self._site.html(page, language).encode())
        return RenderedPage(resource, self._site.facts(page, language))
