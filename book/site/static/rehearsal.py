"""Runs a page's cells as a browser will: `python -m`, with the packages that it has as arguments."""

import json
import sys
from collections.abc import Sequence

from threefronts.book.site.static.browser.kernel import Kernel


class _OnlyShipped:
    def find_spec(self, name: str, path: Sequence[str] | None, target: object = None) -> None:
        # A leading underscore marks the parts of Python that its own list leaves out.
        if (
            path is None
            and not name.startswith("_")
            and name not in {*sys.stdlib_module_names, *sys.argv[1:]}
        ):
            raise ModuleNotFoundError(f"No module named {name!r}", name=name)


def _stop_at_error(message_json: str, buffers: object) -> None:
    if (message := json.loads(message_json))["kind"] == "error":
        sys.exit(message["text"])


if __name__ == "__main__":
    kernel = Kernel(_stop_at_error)
    sys.meta_path.insert(0, _OnlyShipped())
    kernel.open(sys.stdin.read())
