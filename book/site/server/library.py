"""The site's pages and files, compressed once and kept in memory. Nothing else can be asked for."""

import asyncio
import gzip
import hashlib
import mimetypes
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from threefronts.book.contents import Book, Page
from threefronts.book.site.articles import render_missing
from threefronts.book.site.execution import end_kernels
from threefronts.book.site.pages import Site
from threefronts.book.site.server.edits import Edits
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

Result = TypeVar("Result")

# Python's own table: the system's may call a script plain text, which browsers refuse to run.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("font/woff2", ".woff2")
_TYPES.add_type("image/webp", ".webp")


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


class _Renderers:
    """The threads that run notebooks. They outlast each version of the book."""

    def __init__(self, render_ahead: bool) -> None:
        self._awaited = ThreadPoolExecutor(5)
        self._ahead = ThreadPoolExecutor(len(LANGUAGES)) if render_ahead else None
        self._begun: set[str] = set()

    def run(self, work: Callable[[], Result]) -> asyncio.Future[Result]:
        return asyncio.wrap_future(self._awaited.submit(work))

    def run_ahead(self, book: Book, language: str) -> None:
        if self._ahead and (job := f"{language}{book.edition}") not in self._begun:
            self._begun.add(job)
            self._ahead.submit(render_missing, book.pages, language, book.edition)

    def close(self) -> None:
        for pool in filter(None, (self._awaited, self._ahead)):
            pool.shutdown(wait=False, cancel_futures=True)
        end_kernels()


class Library:
    """One version of the book."""

    def __init__(self, site: Site, edits: Edits, renderers: _Renderers) -> None:
        self.book = site.book
        self.pages = {page.address: page for page in site.book.pages}
        self._site, self._edits = site, edits
        runtime = Path(__file__).with_name("runtime.js").read_bytes()
        self.files: dict[str, Resource] = {}
        self._add(site.files() | site.own_files([site.book.first_language]) | {"assets/runtime.js": runtime})
        self._rendered: dict[tuple[str, str], asyncio.Future[RenderedPage]] = {}
        self._renderers = renderers

    async def page(self, page: Page, language: str) -> RenderedPage:
        key = (page.address, language)
        if key not in self._rendered:
            self._rendered[key] = self._renderers.run(lambda: self._render(page, language))
        try:
            rendered = await self._rendered[key]
        except Exception:
            self._rendered.pop(key, None)
            raise
        self._renderers.run_ahead(self.book, language)
        return rendered

    async def refreshed(self) -> "Library":
        """This one, unless the GM has saved a change."""

        def refresh() -> Library:
            if not (site := self._edits.next_site(self._site)):
                return self
            library = Library(site, self._edits, self._renderers)
            print(_("The book is up to date with what was saved."), flush=True)
            return library

        return await self._renderers.run(refresh)

    def close(self) -> None:
        self._renderers.close()

    def _add(self, files: dict[str, bytes]) -> None:
        self.files |= {name: Resource(name, files[name]) for name in files.keys() - self.files.keys()}

    def _render(self, page: Page, language: str) -> RenderedPage:
        if page.own:
            self._edits.render_or_borrow(self._site, page, language)
            self._add(self._site.links(page, language).files)
        resource = Resource("page.html", self._site.html(page, language).encode())
        return RenderedPage(resource, self._site.facts(page, language))


def open_library(book: Book, render_ahead: bool) -> Library:
    """A fault in a GM's notebook is reported now, to the GM, rather than later to a reader."""
    site, edits = Site(book, "served"), Edits(book)
    site.prepare([page for page in book.pages if page.own], [site.book.first_language])
    edits.settle(site)
    return Library(site, edits, _Renderers(render_ahead))
