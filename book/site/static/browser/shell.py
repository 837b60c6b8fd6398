"""The little of IPython that ipywidgets and a GM's notebook call on: `display`, and an Output's capture."""

import io
import json
import traceback
from binascii import b2a_base64
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from html import escape
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from threefronts.book.site import WIDGET_VIEW
from threefronts.book.site.static.browser.imports import stand_in

_RICH_FORMS = {
    "text/html": "_repr_html_",
    "text/markdown": "_repr_markdown_",
    "text/latex": "_repr_latex_",
    "image/svg+xml": "_repr_svg_",
}


def mime_bundle(value: Any) -> dict[str, Any]:
    data = {"text/plain": repr(value)}
    if not isinstance(value, type):
        for kind, method in _RICH_FORMS.items():
            if hasattr(value, method) and (text := getattr(value, method)()):
                data[kind] = text
        if hasattr(value, "_repr_mimebundle_") and (more := value._repr_mimebundle_()):
            data |= more[0] if isinstance(more, tuple) else more
    return data


def _shown_as(kind: str, content: Callable[[Any], object] = lambda data: data) -> Callable[[Any], object]:
    return lambda data: SimpleNamespace(data=data, _repr_mimebundle_=lambda: {kind: content(data)})


def _image(
    data: Any = None, url: str = "", filename: str = "", format: str = "png", **size: object
) -> object:
    if not url:
        content = data if isinstance(data, bytes) else Path(data or filename).read_bytes()
        url = f"data:image/{format};base64,{b2a_base64(content, newline=False).decode()}"
    sides = "".join(f' {side}="{size[side]}"' for side in ("width", "height") if size.get(side))
    return _shown_as("text/html")(f'<img src="{escape(url)}"{sides}>')


class _Printed(io.TextIOBase):
    def __init__(self, output: Any) -> None:
        self._output = output

    def write(self, text: str) -> int:
        *earlier, last = self._output.outputs or [{}]
        if last.get("name") == "stdout":
            self._output.outputs = (*earlier, last | {"text": last["text"] + text})
        else:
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
            HTML=_shown_as("text/html"),
            Markdown=_shown_as("text/markdown"),
            SVG=_shown_as("image/svg+xml"),
            Latex=_shown_as("text/latex"),
            Math=_shown_as("text/latex", lambda data: f"$\\displaystyle {data.strip('$')}$"),
            JSON=_shown_as("text/plain", lambda data: json.dumps(data, ensure_ascii=False, indent=2)),
            Image=_image,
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
