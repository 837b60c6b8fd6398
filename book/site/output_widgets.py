"""ipywidgets' `Output` with no kernel and front end to fill it. It has no hook for that, so it is patched."""

from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any


def redirect_outputs(capture: Callable[[Any], AbstractContextManager[object]]) -> None:
    """From here on, `with output:` means `with capture(output):`."""
    from ipywidgets import Output

    entered: list[AbstractContextManager[object]] = []

    def enter(output: Any) -> None:
        entered.append(capture(output))
        entered[-1].__enter__()

    Output.__enter__ = enter
    Output.__exit__ = lambda output, *error: entered.pop().__exit__(*error)
