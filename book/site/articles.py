"""The store of rendered articles, on disk under a digest of everything that went into them."""

import hashlib
import json
import os
import pickle
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any

import platformdirs

from threefronts.book.contents import Page
from threefronts.book.notebooks import read_notebook
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.packages import package_files
from threefronts.rules.core.registry import manifests
from threefronts.widgets.edition import Edition

_KEPT_SECONDS = 7 * 24 * 3600
_RUN = time.time_ns()


@cache
def _folder() -> Path:
    digest = hashlib.sha256(repr(sorted(manifests().items())).encode())
    for name, path in package_files(".py", ".toml", ".po").items():
        digest.update(name.encode() + path.read_bytes())
    folder = platformdirs.user_cache_path("threefronts") / "articles" / digest.hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    folder.touch()
    for other in folder.parent.iterdir():
        if time.time() - other.stat().st_mtime > _KEPT_SECONDS:
            shutil.rmtree(other, ignore_errors=True)
    return folder


def _path(page: Page, language: str, edition: Edition) -> Path:
    # A GM's notebook may read files beside it, so its article lasts for one run only.
    salt = f"{_RUN if page.own else ''}{page.address}{language}{edition}"
    content = salt + json.dumps(read_notebook(page))
    return _folder() / f"{hashlib.sha256(content.encode()).hexdigest()[:24]}.json"


def render_missing(pages: Iterable[Page], language: str, edition: Edition) -> None:
    targets = [(page, path) for page in pages if not (path := _path(page, language, edition)).exists()]
    if not targets:
        return
    _folder().mkdir(parents=True, exist_ok=True)
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "threefronts.book.site.article"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        env=os.environ | {"PYTHONHASHSEED": "0", "PYTHONUTF8": "1"},
    ) as child:
        assert child.stdin and child.stdout
        # Its input stays open: the child ends when that closes, even if this process is killed.
        pickle.dump((language, edition, targets), child.stdin)
        child.stdin.flush()
        complaint = child.stdout.read()
        if child.wait():
            raise InputError(complaint.decode("utf-8", "replace").strip())


def article(page: Page, language: str, edition: Edition) -> dict[str, Any]:
    render_missing([page], language, edition)
    rendered: dict[str, Any] = json.loads(_path(page, language, edition).read_text("utf-8"))
    return rendered
