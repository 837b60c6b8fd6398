"""Articles: the book's own are kept on disk, under a digest of everything that went into them."""

import hashlib
import json
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from jupyter_core.utils import run_sync

from threefronts.book import notebooks
from threefronts.book.contents import Page
from threefronts.book.site.article import Article, article_of
from threefronts.book.site.cache import cache_folder, clear_beside, keep, kept
from threefronts.book.site.execution import Run, new_kernel
from threefronts.book.site.markdown import SCRIPTS
from threefronts.rules.core.packages import package_files
from threefronts.rules.core.registry import manifests
from threefronts.widgets.edition import Edition
from threefronts.widgets.published import published_games

_KEPT_SECONDS = 7 * 24 * 3600


@cache
def _folder() -> Path:
    digest = hashlib.sha256(repr([(game.id, manifests()[game.id]) for game in published_games()]).encode())
    for name, path in package_files(".py", ".toml", ".po").items():
        digest.update(name.encode() + path.read_bytes())
    digest.update(b"".join(script.read_bytes() for script in SCRIPTS))
    folder = cache_folder() / "articles" / digest.hexdigest()[:16]
    clear_beside(folder, _KEPT_SECONDS)
    return folder


def _path(page: Page, language: str, edition: Edition) -> Path:
    content = f"{page.address}{language}{edition}{json.dumps(notebooks.read_notebook(page))}"
    return _folder() / f"{hashlib.sha256(content.encode()).hexdigest()[:24]}.json"


def render_missing(pages: Iterable[Page], language: str, edition: Edition) -> None:
    """Of the book's own pages. They leave nothing behind for each other, so they share a kernel."""
    paths = {_path(page, language, edition): page for page in pages if not page.own}

    async def render() -> None:
        async with new_kernel() as kernel:
            for path, page in paths.items():
                # A reader may have asked for it in the meantime.
                if not kept(path):
                    run = await kernel.run(
                        page, notebooks.edition(page, language)["cells"], language, edition
                    )
                    keep(path, json.dumps(article_of(page, run)).encode())

    if not all(map(kept, paths)):
        run_sync(render)()


def article(page: Page, language: str, edition: Edition) -> Article:
    """A GM's notebook may read any file and change anything, so it is run each time, in its own kernel."""

    async def run_alone() -> Run:
        async with new_kernel() as kernel:
            return await kernel.run(page, notebooks.edition(page, language)["cells"], language, edition)

    if page.own:
        return article_of(page, run_sync(run_alone)())
    render_missing([page], language, edition)
    rendered: Article = json.loads(kept(_path(page, language, edition)))
    return rendered
