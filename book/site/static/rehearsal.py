"""Runs a page's cells as a browser will: `python -m`, with the packages that it has as arguments."""

import json
import os
import re
import sys
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from threefronts.book.site.static.browser.kernel import Kernel

_LACK = re.compile("ModuleNotFoundError|ImportError|FileNotFoundError|NameError")


class _OnlyShipped:
    def __init__(self, names: set[str]) -> None:
        self._names = names

    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        # A leading underscore marks the parts of Python that its own list leaves out.
        if path is None and not name.startswith("_") and name not in self._names:
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _stop_at_error(message_json: str, buffers: object) -> None:
    """The last line of all is the cell's number and the last line of its traceback."""
    message = json.loads(message_json)
    outputs = message.get("data", {}).get("state", {}).get("outputs", ())
    # An `Output` shows an error instead of raising it. Any other kind was there in JupyterLab too.
    lacking = [each["text"] for each in outputs if each.get("name") == "stderr" and _LACK.match(each["text"])]
    for text in [message["text"]] if message["kind"] == "error" else lacking:
        print(f"{kernel.cells_run}\0{text.strip().splitlines()[-1]}", file=sys.stderr, flush=True)
        os._exit(1)


if __name__ == "__main__":
    page = sys.stdin.read()
    modules = (
        PurePosixPath(path).parts[0].removesuffix(".py") for path in json.loads(page).get("modules", ())
    )
    kernel = Kernel(_stop_at_error, Path.cwd())
    sys.meta_path.insert(0, _OnlyShipped({*sys.stdlib_module_names, *sys.argv[1:], *modules}))
    kernel.open(page)
