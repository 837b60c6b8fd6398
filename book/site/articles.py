"""The store of rendered articles, on disk under a digest of everything that went into them."""

import hashlib
import json
import os
import pickle
import subprocess
import sys
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

from threefronts.book.contents import Page
from threefronts.book.notebooks import read_notebook
from threefronts.book.site import ARTICLE_MARK
from threefronts.book.site.cache import cache_folder, clear_beside, keep, kept
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.packages import package_files
from threefronts.rules.core.registry import manifests
from threefronts.widgets.edition import Edition
from threefronts.widgets.published import published_games

_KEPT_SECONDS = 7 * 24 * 3600
_RUN = time.time_ns()


@cache
def _folder() -> Path:
    digest = hashlib.sha256(repr([(game.id, manifests()[game.id]) for game in published_games()]).encode())
    for name, path in package_files(".py", ".toml", ".po").items():
        digest.update(name.encode() + path.read_bytes())
    folder = cache_folder() / "articles" / digest.hexdigest()[:16]
    clear_beside(folder, _KEPT_SECONDS)
    return folder


def _path(page: Page, language: str, edition: Edition) -> Path:
    # A GM's notebook may read files beside it, so its article lasts for one run only.
    salt = f"{_RUN if page.own else ''}{page.address}{language}{edition}"
    content = salt + json.dumps(read_notebook(page))
    return _folder() / f"{hashlib.sha256(content.encode()).hexdigest()[:24]}.json"


def render_missing(pages: Iterable[Page], language: str, edition: Edition) -> None:
    targets = {path: page for page in pages if not kept(path := _path(page, language, edition))}
    if not targets:
        return
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "threefronts.book.site.article"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
    ) as child:
        assert child.stdin and child.stdout
        # Its input stays open: the child ends when that closes, even if this process is killed.
        pickle.dump((language, edition, list(targets.values())), child.stdin)
        child.stdin.flush()
        paths, complaint = iter(targets), b""
        for line in child.stdout:
            printed, mark, rendered = line.partition(ARTICLE_MARK)
            complaint += printed
            if mark and rendered.endswith(b"\n"):
                keep(next(paths), rendered)
        if child.wait():
            raise InputError(complaint.decode("utf-8", "replace").strip())


def article(page: Page, language: str, edition: Edition) -> dict[str, Any]:
    render_missing([page], language, edition)
    rendered: dict[str, Any] = json.loads(kept(_path(page, language, edition)))
    return rendered
