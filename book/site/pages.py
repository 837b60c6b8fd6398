"""Whole pages and the files beside them, the same for the served site and the static one."""

import json
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from pathlib import Path
from typing import Any, Literal

import jinja2
from markupsafe import Markup

from threefronts.book.contents import Book, Page
from threefronts.book.house import HOUSE
from threefronts.book.notebooks import live_cells, page_title
from threefronts.book.site.articles import article, render_missing
from threefronts.book.site.search import search_entries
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

    def prepare(self) -> None:
        """Run every notebook now rather than at its first visit."""
        with ThreadPoolExecutor() as pool:
            list(pool.map(lambda code: render_missing(self.book.pages, code, self.book.edition), LANGUAGES))

    def facts(self, page: Page, language: str) -> dict[str, Any]:
        """What the page tells its runtime."""
        rendered = article(page, language, self.book.edition)
        return {
            "address": page.address,
            "language": language,
            "cells": live_cells(page) if rendered["panels"] or rendered["stock_widgets"] else [],
            "edition": asdict(self.book.edition),
            "stockWidgets": rendered["stock_widgets"] > 0,
        }

    def files(self) -> dict[str, bytes]:
        """Everything but the pages, by its path from the site's base."""
        assets = _HERE / "assets"
        files = {
            f"assets/{path.relative_to(assets).as_posix()}": path.read_bytes()
            for path in sorted(assets.rglob("*"))
            if path.is_file()
        }
        colors = "".join(f".part-{game.id} {{ --part: {accent(game)}; }}\n" for game in games())
        files["assets/site.css"] = stylesheet().encode() + files["assets/site.css"] + colors.encode()
        files["assets/panel.js"] = script().encode()
        for language in LANGUAGES:
            entries = json.dumps(
                search_entries(self.book, language), ensure_ascii=False, separators=(",", ":")
            )
            files[f"assets/search.{language}.json"] = entries.encode()
        doorway = _TEMPLATES.get_template("doorway.html.j2")
        home = self.book.pages[0].address
        files["index.html"] = doorway.render(name=self._name, languages=LANGUAGES, home=home).encode()
        return files

    @property
    def _name(self) -> str:
        return self.book.title or "Three Fronts"

    def html(self, page: Page, language: str, build: str = "") -> str:
        """`build` is the stamp of a static site."""
        pages = self.book.pages
        if language not in self._titles:
            self._titles[language] = {other.address: page_title(other, language) for other in pages}
        rendered = article(page, language, self.book.edition)
        index = pages.index(page)
        part_names = {game.id: game.name for game in games()} | {HOUSE: _HOUSE_RULES}
        with speaking(language):
            subtitle = next((game.subtitle for game in games() if game.id == page.folder), "")
        return _TEMPLATES.get_template("page.html.j2").render(
            name=self._name,
            language=language,
            languages=LANGUAGES,
            page=page,
            parts=self.book.parts,
            part_names={folder: name.in_language(language) for folder, name in part_names.items()},
            subtitle=subtitle,
            titles=self._titles[language],
            before=pages[index - 1] if index else None,
            after=pages[index + 1] if index + 1 < len(pages) else None,
            article=Markup(rendered["html"]),
            headings=rendered["headings"],
            has_widgets=rendered["panels"] or rendered["stock_widgets"],
            facts=self.facts(page, language),
            runtime=self.runtime,
            build=build,
            is_plug_ins=any(game.id == page.folder and is_plug_in(game) for game in games()),
            words={name: phrase.in_language(language) for name, phrase in _WORDS.items()},
        )
