"""`threefronts build`: the whole book, in every language, as files for any static host."""

import base64
import hashlib
import json
import sys
from pathlib import Path

from threefronts.book.contents import Book, Page
from threefronts.book.site.pages import Site
from threefronts.book.site.static.fetch import sha256
from threefronts.book.site.static.house import check_runs_in_browser
from threefronts.book.site.static.output import write_site
from threefronts.book.site.static.packs import Files
from threefronts.book.site.static.runtime import python_runtime, script, stock_widget_files
from threefronts.rules.core.packages import is_plug_in
from threefronts.rules.core.registry import games


def build(out: Path, book: Book) -> None:
    """Raises InputError or OSError, and then leaves an earlier build in `out` as it was."""
    write_site(out, site_files(book))


def _added_pages(book: Book) -> list[Page]:
    """A GM's own, and those of games from other packages."""
    plug_ins = {game.id for game in games() if is_plug_in(game)}
    return [page for page in book.pages if page.own or page.folder in plug_ins]


def check_added_pages(site: Site) -> None:
    for page in _added_pages(site.book):
        if (facts := site.facts(page, site.book.first_language))["cells"]:
            check_runs_in_browser(page, facts, site.article(page, site.book.first_language))


def site_files(book: Book) -> Files:
    runtime = python_runtime()
    site = Site(book, "static")
    site.prepare()
    assets = dict(runtime.files)
    for remark in site.remarks(book.pages):
        print(remark, file=sys.stderr)
    check_added_pages(site)
    if any(site.facts(page, site.book.first_language)["stockWidgets"] for page in _added_pages(book)):
        assets |= stock_widget_files()
    files = (
        site.files()
        | site.own_files(book.languages)
        | {f"assets/{path}": content for path, content in assets.items()}
    )
    pages = {f"{code}/{page.address}.html": (page, code) for code in book.languages for page in book.pages}

    # Pages and scripts carry one stamp, by which a browser notices parts of two builds.
    unstamped = {path: site.html(page, code) for path, (page, code) in pages.items()}
    contents = [_hashes(files), unstamped, script("runtime.js", {}).decode()]
    stamp = sha256(json.dumps(contents).encode())[:16]
    files |= {path: site.html(page, code, stamp).encode() for path, (page, code) in pages.items()}
    files["assets/runtime.js"] = script("runtime.js", {"stamp": stamp, **runtime.layout})
    files["sw.js"] = script("sw.js", {"stamp": stamp, "files": _hashes(files)})
    return files


def _hashes(files: Files) -> dict[str, str]:
    return {path: base64.b64encode(hashlib.sha256(files[path]).digest()).decode() for path in sorted(files)}
