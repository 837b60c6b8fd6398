"""The little of IPython that ipywidgets and a GM's notebook call on: `display`, and an Output's capture."""

import io
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from types import SimpleNamespace
from typing import Any

from threefronts.book.site import WIDGET_VIEW
from threefronts.book.site.static.browser.imports import stand_in

_RICH_FORMS = {"text/html": "_repr_html_", "text/markdown": "_repr_markdown_", "image/svg+xml": "_repr_svg_"}


def mime_bundle(value: Any) -> dict[str, Any]:
    data = {"text/plain": repr(value)}
    if not isinstance(value, type):
        for kind, method in _RICH_FORMS.items():
            if hasattr(value, method) and (text := getattr(value, method)()):
                data[kind] = text
        if hasattr(value, "_repr_mimebundle_") and (more := value._repr_mimebundle_()):
            data |= more[0] if isinstance(more, tuple) else more
    return data


def _rich_text(kind: str) -> Callable[[str], object]:
    return lambda data: SimpleNamespace(data=data, **{_RICH_FORMS[kind]: lambda: data})


class _Printed(io.TextIOBase):
    def __init__(self, output: Any) -> None:
        self._output = output

    def write(self, text: str) -> int:
        self._output.append_stdout(text)
        return len(text)


class Shell:
    """Widgets go to `show`. Anything else matters only in an Output, as the page has the rest already."""

    def __init__(self, show: Callable[[str], None]) -> None:
        self._show = show
        self._capturing: list[Any] = []
        self.display_formatter = SimpleNamespace(format=lambda value: (mime_bundle(value), {}))

    def install(self) -> None:
        stand_in("IPython", get_ipython=lambda: None)
        stand_in("IPython.core")
        stand_in("IPython.core.interactiveshell", InteractiveShell=SimpleNamespace(instance=lambda: self))
        stand_in(
            "IPython.display",
            display=self.display,
            clear_output=self.clear_output,
            HTML=_rich_text("text/html"),
            Markdown=_rich_text("text/markdown"),
            SVG=_rich_text("image/svg+xml"),
            **dict.fromkeys(("Image", "JSON", "Latex", "Math"), lambda *data, **options: None),
        )

    @contextmanager
    def capture(self, output: Any) -> Iterator[None]:
        """In Jupyter the front end fills an Output. Here Python sets its `outputs` instead."""
        self._capturing.append(output)
        try:
            with redirect_stdout(_Printed(output)):
                yield
        except Exception as error:
            output.append_stderr("".join(traceback.format_exception_only(error)))
        finally:
            self._capturing.pop()

    def display(self, *values: Any, **options: object) -> None:
        for value in values:
            if self._capturing:
                self._capturing[-1].append_display_data(value)
            elif hasattr(value, "_repr_mimebundle_") and (view := mime_bundle(value).get(WIDGET_VIEW)):
                self._show(view["model_id"])

    def clear_output(self, wait: bool = False) -> None:
        if self._capturing:
            self._capturing[-1].outputs = ()
