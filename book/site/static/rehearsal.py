"""Runs a page's cells as a browser will: `python -m`, with the packages that it has as arguments."""

import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

from threefronts.book.site.static.browser.kernel import Kernel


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
    # An `Output` shows an error instead of raising it. That is as it should be if JupyterLab's did too.
    kinds = (
        (each["text"], each["text"].partition(":")[0]) for each in outputs if each.get("name") == "stderr"
    )
    new = [text for text, kind in kinds if kind.endswith("Error") and kind not in facts["errors"]]
    for text in [message["text"]] if message["kind"] == "error" else new:
        print(f"{kernel.cells_run}\0{text.strip().splitlines()[-1]}", file=sys.stderr, flush=True)
        os._exit(1)


if __name__ == "__main__":
    facts = json.loads(page := sys.stdin.read())
    modules = (PurePosixPath(path).parts[0].removesuffix(".py") for path in facts.get("modules", ()))
    kernel = Kernel(_stop_at_error, Path.cwd())
    sys.meta_path.insert(0, _OnlyShipped({*sys.stdlib_module_names, *sys.argv[1:], *modules}))
    kernel.open(page)
