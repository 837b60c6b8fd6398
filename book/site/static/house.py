"""Refuses a GM's notebook, or a plug-in's page, whose widgets would never start in a browser."""

import json
import subprocess
import sys
import tempfile
from typing import Any

from threefronts.book.contents import Page
from threefronts.book.notebooks import cell_place, read_notebook
from threefronts.book.site.article import Article
from threefronts.book.site.static.needed import browser_packages, needed_by_widgets
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def check_runs_in_browser(page: Page, facts: dict[str, Any], article: Article) -> None:
    packages = sorted(browser_packages())
    with tempfile.TemporaryDirectory() as empty_folder:
        rehearsal = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "threefronts.book.site.static.rehearsal", *packages],
            # A browser has the other languages' catalogs compiled, and here they would need Babel.
            input=json.dumps(facts | {"language": "en", "errors": article["widget_errors"]}),
            cwd=empty_folder,
            capture_output=True,
            encoding="utf-8",
        )
    if not rehearsal.returncode:
        return
    number, _mark, cause = rehearsal.stderr.strip().rpartition("\n")[2].partition("\0")
    place = str(page.address if page.is_template else page.source)
    if page.own and cause:
        index = list(needed_by_widgets(page, article).cells)[int(number)]
        place += f": {cell_place(index, read_notebook(page)['cells'][index])}"
    message = _.later(
        "The page's widgets need this, so it runs in the reader's browser, where it fails with “{cause}”. "
        "There, code has no % commands and no files, and imports only the standard library, the modules "
        "beside its notebook and these: {packages}. Keep the rest in cells that no widget needs, or use "
        "“threefronts serve”."
    )
    raise InputError(f"{place}: {message(cause=cause or number, packages=', '.join(packages))}")
