"""Refuses a GM's notebook, or a plug-in's page, whose widgets would never start in a browser."""

import json
import subprocess
import sys
import tempfile
from typing import Any

from threefronts.book.contents import Page
from threefronts.book.site.static.fetch import wheels
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.packages import plug_in_packages


def check_runs_in_browser(page: Page, facts: dict[str, Any]) -> None:
    packages = sorted({"threefronts", *plug_in_packages(), *wheels()})
    with tempfile.TemporaryDirectory() as empty_folder:
        rehearsal = subprocess.run(
            [sys.executable, "-P", "-X", "utf8", "-m", "threefronts.book.site.static.rehearsal", *packages],
            input=json.dumps(facts),
            cwd=empty_folder,
            capture_output=True,
            encoding="utf-8",
        )
    if rehearsal.returncode:
        cause = rehearsal.stderr.strip().rpartition("\n")[2]
        place = page.address if page.is_template else page.source
        raise InputError(
            f"{place}: this page has widgets, so it runs in the visitor's browser, "
            f"where it would fail with “{cause}”.\n"
            "There, cells are plain Python without % commands, can read none of your files, "
            f"and import only the standard library and: {', '.join(packages)}.\n"
            "Move what needs more to a notebook without widgets, or use `threefronts serve`."
        )
