"""Follows what a GM saves while their edition is served. What fails leaves the last good page in place."""

import sys
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from threefronts.book.contents import Book, Page
from threefronts.book.house import load_book
from threefronts.book.site.pages import Site
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

Stamps = dict[Path, tuple[int, int] | None]


def _stamps(paths: Iterable[Path]) -> Stamps:
    def stamp(path: Path) -> tuple[int, int] | None:
        try:
            status = path.stat()
        except OSError:
            return None
        return status.st_mtime_ns, status.st_size

    return {path: stamp(path) for path in paths}


def _tell(message: object) -> None:
    print(message, file=sys.stderr, flush=True)


def _inputs(site: Site, page: Page) -> set[Path]:
    return set(map(Path, site.article(page, site.book.first_language)["notes"]["inputs"]))


class Edits:
    def __init__(self, book: Book) -> None:
        self._folder = book.folder
        self._seen = _stamps(book.files)
        """The files that the site was made from, as they were then."""
        self._unused: set[Path] = set()
        """Those that have changed since the site was made."""
        self._failing: set[str] = set()
        self._nearby: Stamps | None = None
        """While something fails, any file might be the one that mends it."""
        self._told: list[str] = []

    def settle(self, site: Site) -> None:
        """Report on a new site, and watch what it was made from."""
        own = [page for page in site.book.pages if page.own]
        remarks = site.remarks(own)
        for remark in remarks:
            if remark not in self._told:
                _tell(remark)
        self._told = remarks
        used = {
            path
            for page in own
            for path in (*_inputs(site, page), *site.links(page, site.book.first_language).sought)
        }
        # An earlier stamp stands, so that a save made while the notebooks ran is not missed.
        self._seen = _stamps({*site.book.files, *used}) | self._seen

    def next_site(self, site: Site) -> Site | None:
        """None if nothing has changed, or the book cannot be loaded."""
        now = _stamps(self._seen)
        if now == self._seen and self._nearby in (None, self._nearby and self._look_nearby()):
            return None
        self._unused |= {path for path in now if now[path] != self._seen[path]}
        self._seen = now
        try:
            newer = self._updated(site, load_book(self._folder))
            self.settle(newer)
        except (InputError, OSError) as problem:
            _tell(_("{problem} Until that is mended, the book stays as it was.", problem=problem))
            self._nearby = self._look_nearby()
            return None
        self._unused = set()
        self._nearby = self._look_nearby() if self._failing else None
        return newer

    def render_or_borrow(self, site: Site, page: Page, language: str) -> None:
        """A last good page may have been run in one language only, and by now can be run no more."""
        try:
            site.article(page, language)
        except InputError as problem:
            _tell(problem)
            site.own_articles[page.address][language] = site.article(page, site.book.first_language)

    def _updated(self, site: Site, book: Book) -> Site:
        earlier = {page.address: page for page in site.book.pages if page.own}
        is_same_edition = (book.edition, book.languages) == (site.book.edition, site.book.languages)
        trial, failed = Site(book, "served"), set()
        for page in (page for page in book.pages if page.own):
            is_same = earlier.get(page.address) == page and is_same_edition
            if is_same and page.address not in self._failing and not _inputs(site, page) & self._unused:
                trial.own_articles[page.address] = site.own_articles[page.address]
            try:
                trial.article(page, book.first_language)
            except InputError as problem:
                sentence = f"{str(problem).rstrip('.。')}."
                _tell(_("{problem} Until that is mended, the page stays as it was.", problem=sentence))
                failed.add(page.address)
        self._failing = failed

        def last_good(pages: Iterable[Page]) -> tuple[Page, ...]:
            served = {page.address: page for page in site.book.pages}
            kept = (served.get(page.address) if page.address in failed else page for page in pages)
            return tuple(filter(None, kept))

        parts = (replace(part, pages=last_good(part.pages)) for part in book.parts)
        newer = Site(replace(book, parts=tuple(part for part in parts if part.pages)), "served")
        newer.own_articles = trial.own_articles
        for address in failed & earlier.keys():
            rendered = site.own_articles[address]
            newer.own_articles[address] = {book.first_language: rendered[site.book.first_language]} | rendered
        return newer

    def _look_nearby(self) -> Stamps:
        assert self._folder
        paths = (
            path
            for pattern in ("[!.]*", "[!.]*/[!.]*", "[!.]*/[!.]*/[!.]*")
            for path in self._folder.glob(pattern)
        )
        return _stamps(path for path in paths if path.suffix not in ("", ".pyc"))
