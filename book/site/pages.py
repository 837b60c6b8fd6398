"""Whole pages and the files beside them, the same for the served site and the static one."""

import os
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import jinja2
from markupsafe import Markup

from threefronts.book.contents import HOUSE, Book, Page
from threefronts.book.notebooks import live_cells, page_title, read_notebook
from threefronts.book.site.addresses import readdressed
from threefronts.book.site.article import Article
from threefronts.book.site.articles import article, render_missing
from threefronts.book.site.execution import end_kernels
from threefronts.book.site.links import Links
from threefronts.book.site.search import search_files
from threefronts.book.site.static.needed import needed_by_widgets
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.core.registry import games
from threefronts.rules.language import LANGUAGES, Catalog, speaking
from threefronts.widgets.kit.assets import accent, script, stylesheet

_ = Catalog(__name__)

_HERE = Path(__file__).parent
_TEMPLATES = jinja2.Environment(
    loader=jinja2.FileSystemLoader(_HERE / "templates"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)

_HOUSE_RULES = _.later("House rules")
_WORDS = {
    "skip": _.later("Skip to the text"),
    "contents": _.later("Contents"),
    "search": _.later("Search the rules"),
    "no_results": _.later("No rule matches. Try another word, in any of the three languages."),
    "language": _.later("Language"),
    "theme": _.later("Switch between light and dark"),
    "previous": _.later("Previous page"),
    "next": _.later("Next page"),
    "pages": _.later("Neighboring pages"),
    "tools": _.later("At the table"),
    "unofficial": _.later("An unofficial guide, written in its own words."),
    "sent": _.later(
        "This page's widgets run on the site's server, so the fights, encounters and links that they open "
        "are sent there. It logs none of them, and keeps none once you leave."
    ),
    "needs_backup": _.later("Some of your work is only in this browser."),
    "back_up": _.later("Save a backup"),
    "credits": _.later("Sources and credits"),
    "edited": _.later("Edited"),
    "edited_page": _.later("The GM has edited this page, so it may differ from the book's own."),
    "no_script": _.later("The widgets on this page need JavaScript. The text is all here without it."),
    "no_search": _.later("Search could not load. Check the connection, then type again."),
    "starting": _.later("Starting the widgets…"),
    "lost": _.later("The widgets have stopped. Your fights, encounters and rulings are kept."),
    "full": _.later("The server is full, so the widgets are resting. The text is all here."),
    "failed": _.later("The widgets could not start. The text is all here."),
    "resume": _.later("Resume"),
}


class Site:
    def __init__(self, book: Book, runtime: Literal["served", "static"]) -> None:
        self.book = book
        self.runtime = runtime
        self._titles: dict[str, dict[str, str]] = {}
        self.own_articles: dict[str, dict[str, Article]] = {}
        """A GM's, by address and language."""
        self._links: dict[tuple[str, str], Links] = {}

    def prepare(self, pages: Sequence[Page] | None = None, languages: Sequence[str] = ()) -> None:
        """Run notebooks now rather than at their first visit."""
        pages = self.book.pages if pages is None else pages
        languages = languages or self.book.languages
        pool = ThreadPoolExecutor(1 + (os.cpu_count() or 1))
        try:
            jobs = [pool.submit(self._prepare_own, page, languages) for page in pages if page.own]
            jobs += [pool.submit(render_missing, pages, code, self.book.edition) for code in languages]
            for job in jobs:
                job.result()
        except KeyboardInterrupt:
            pool.shutdown(wait=False, cancel_futures=True)
            end_kernels()
            raise
        finally:
            pool.shutdown(cancel_futures=True)

    def _prepare_own(self, page: Page, languages: Iterable[str]) -> None:
        for language in languages:
            self.article(page, language)

    def article(self, page: Page, language: str) -> Article:
        if not page.own:
            return article(page, language, self.book.edition)
        rendered = self.own_articles.setdefault(page.address, {})
        if (first := rendered.get(self.book.first_language)) and not first["has_language"]:
            return first
        if language not in rendered:
            rendered[language] = article(page, language, self.book.edition)
        return rendered[language]

    def links(self, page: Page, language: str) -> Links:
        """Of a GM's notebook."""

        def anchor(target: Page, name: str) -> str | None:
            # A rule's needs no notebook to be run.
            if any(
                f'<a id="{name}"></a>' in cell["source"]
                for cell in read_notebook(target)["cells"]
                if not target.own
            ):
                return name
            # Anchors are the same in every language, but the GM has read the book's headings in one of them.
            versions = (
                self.article(target, code)
                for code in ([self.book.first_language] if target.own else LANGUAGES)
            )
            return next((found["anchors"][name] for found in versions if name in found["anchors"]), None)

        if (key := (page.address, language)) not in self._links:
            self._links[key] = Links(self.book, page, self.article(page, language), anchor)
        return self._links[key]

    def own_files(self, languages: Iterable[str]) -> dict[str, bytes]:
        """The pictures and handouts of a GM's notebooks."""
        links = (self.links(page, code) for page in self.book.pages if page.own for code in languages)
        return {path: content for each in links for path, content in each.files.items()}

    def remarks(self, pages: Iterable[Page]) -> list[str]:
        """What these pages do not show as JupyterLab did, and their dead links."""
        remarks = []
        for page in pages:
            remarks += self.article(page, self.book.first_language)["remarks"]
            remarks += self.links(page, self.book.first_language).remarks if page.own else []
        return list(dict.fromkeys(remarks))

    def facts(self, page: Page, language: str) -> dict[str, Any]:
        """What the page tells its runtime."""
        rendered = self.article(page, language)
        facts: dict[str, Any] = {
            "address": page.address,
            "language": language,
            "cells": live_cells(page) if rendered["widget_cells"] else [],
            "edition": asdict(self.book.edition),
            "stockWidgets": rendered["stock_widgets"] > 0,
        }
        if facts["stockWidgets"]:
            leads_to = self.links(page, language).leads_to if page.own else {}
            addresses = {address: leads_to.get(address) for address in rendered["widget_addresses"]}
            facts |= {"macros": rendered["macros"], "addresses": addresses}
        if page.own and facts["cells"] and self.runtime == "static":
            needed = needed_by_widgets(page, rendered)
            facts |= {"cells": list(needed.cells.values()), "modules": needed.modules}
        return facts

    def files(self) -> dict[str, bytes]:
        """Everything but the pages, by its path from the site's base."""
        assets = _HERE / "assets"
        files = {
            f"assets/{path.relative_to(assets).as_posix()}": path.read_bytes()
            for path in sorted(assets.rglob("*"))
            if path.is_file()
        }
        colors = "".join(f".part-{game.id} {{ --part: {accent(game)}; }}\n" for game in games())
        math = files.pop("assets/vendor/math.css")
        files["assets/site.css"] = stylesheet().encode() + math + files["assets/site.css"] + colors.encode()
        files["assets/panel.js"] = script().encode()
        files |= {f"assets/{name}": content for name, content in search_files(self.book).items()}
        doorway = _TEMPLATES.get_template("doorway.html.j2")
        home = self.book.pages[0].address
        files["index.html"] = doorway.render(name=self._name, languages=self._languages, home=home).encode()
        return files

    @property
    def _name(self) -> str:
        return self.book.title or "Three Fronts"

    @property
    def _languages(self) -> dict[str, str]:
        return {code: LANGUAGES[code] for code in self.book.languages}

    def _text(self, page: Page, language: str) -> str:
        if page.own:
            return self.links(page, language).html
        html = self.article(page, language)["html"]
        if not self.book.edition.games or page.folder in self.book.edition.games:
            return html
        every, kept = ({f"../{other.address}.html" for other in book.pages} for book in (Book(), self.book))
        left_out = every - kept
        return readdressed(html, lambda address: None if address.partition("#")[0] in left_out else address)

    def html(self, page: Page, language: str, build: str = "") -> str:
        """`build` is the stamp of a static site."""
        pages = self.book.pages
        if language not in self._titles:
            self._titles[language] = {other.address: page_title(other, language) for other in pages}
        rendered = self.article(page, language)
        index = pages.index(page)
        part_names = {game.id: game.name for game in games()} | {HOUSE: _HOUSE_RULES}
        with speaking(language):
            subtitle = next((game.subtitle for game in games() if game.id == page.folder), "")
        return _TEMPLATES.get_template("page.html.j2").render(
            name=self._name,
            language=language,
            languages=self._languages,
            page=page,
            parts=self.book.parts,
            part_names={folder: name.in_language(language) for folder, name in part_names.items()},
            subtitle=subtitle,
            titles=self._titles[language],
            before=pages[index - 1] if index else None,
            after=pages[index + 1] if index + 1 < len(pages) else None,
            article=Markup(self._text(page, language)),
            headings=rendered["headings"],
            has_widgets=bool(rendered["widget_cells"]),
            facts=self.facts(page, language),
            runtime=self.runtime,
            build=build,
            is_plug_ins=any(game.id == page.folder and is_plug_in(game) for game in games()),
            words={name: phrase.in_language(language) for name, phrase in _WORDS.items()},
        )
