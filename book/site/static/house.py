"""Refuses a GM's notebook whose widgets would never start in a browser."""

import ast
import sys
from collections.abc import Iterator

from threefronts.book.contents import Page
from threefronts.book.site.static.fetch import pins
from threefronts.rules.core.errors import InputError, located


def check_runs_in_browser(page: Page, cells: list[str]) -> None:
    shipped = sorted(["threefronts", *(pin.name for pin in pins().values() if pin.kind == "wheel")])
    available = {*sys.stdlib_module_names, *shipped, "IPython"}
    with located(str(page.source)):
        for source in cells:
            if absent := sorted(set(_imports(source)) - available):
                raise InputError(
                    f"A page with widgets runs in the visitor's browser, which has no {', '.join(absent)}. "
                    f"It may import the standard library and: {', '.join(shipped)}. "
                    "Move the cells that need more to a notebook without widgets, or use `threefronts serve`."
                )


def _imports(source: str) -> Iterator[str]:
    try:
        cell = ast.parse(source)
    except SyntaxError as error:
        raise InputError(
            "A page with widgets runs in the visitor's browser, where cells must be plain Python. "
            f"Remove “{(error.text or '').strip()}”."
        ) from None
    # One inside `try` or a function may never be needed.
    for statement in cell.body:
        if isinstance(statement, ast.Import):
            yield from (alias.name.partition(".")[0] for alias in statement.names)
        elif isinstance(statement, ast.ImportFrom) and statement.module:
            yield statement.module.partition(".")[0]
