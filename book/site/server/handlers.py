"""Answers to plain requests. None of them starts a kernel."""

from typing import Any

from tornado.web import HTTPError
from voila.handler import VoilaHandler

from threefronts.book.contents import Page
from threefronts.book.site.server.library import Library, Resource
from threefronts.rules.language import LANGUAGES, Catalog

_ = Catalog(__name__)

_MISSING = _.later("There is no such page.")
_BROKEN = _.later("This page cannot be shown.")
_HOME = _.later("Go to the home page")


def page_at(library: Library, address: str, language: str) -> Page:
    if address not in library.pages or language not in library.book.languages:
        raise HTTPError(404)
    return library.pages[address]


class BookHandler(VoilaHandler):  # type: ignore[misc]
    """By itself, it answers that there is no such page."""

    content_security_policy = "frame-ancestors 'self'"

    def initialize(self) -> None:
        super().initialize(voila_configuration=self.settings["voila"].voila_configuration)
        self.library: Library = self.settings["voila"].library

    async def get(self, *parts: str) -> None:
        raise HTTPError(404)

    async def head(self, *parts: str) -> None:
        await self.get(*parts)

    def send(self, resource: Resource) -> None:
        self.set_header("Content-Type", resource.content_type)
        # Browsers keep it but ask each time, so a new version never mixes with an old one.
        self.set_header("Cache-Control", "no-cache")
        self.set_header("Etag", resource.etag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(resource.gzipped)
        else:
            self.write(resource.content)

    def write_error(self, status_code: int, **details: Any) -> None:
        first = self.request.path.removeprefix(self.base_url).partition("/")[0]
        language = first if first in LANGUAGES else self.library.book.first_language
        self.finish(
            self.get_template("error.html.j2").render(
                base_url=self.base_url,
                language=language,
                problem=(_MISSING if status_code == 404 else _BROKEN).in_language(language),
                home=_HOME.in_language(language),
            )
        )


class PageHandler(BookHandler):
    async def get(self, *parts: str) -> None:
        language, address = parts
        self.send((await self.library.page(page_at(self.library, address, language), language)).resource)


class FileHandler(BookHandler):
    async def get(self, *parts: str) -> None:
        if not (resource := self.library.files.get(parts[0] or "index.html")):
            raise HTTPError(404)
        self.send(resource)


class OtherAddressHandler(BookHandler):
    """Leads to a page from Voila's usual address for it, or from its language alone."""

    async def get(self, *parts: str) -> None:
        language, address = (*parts, self.library.book.pages[0].address)[:2]
        language = language or self.library.book.first_language
        self.redirect(f"{self.base_url}{language}/{page_at(self.library, address, language).address}.html")
