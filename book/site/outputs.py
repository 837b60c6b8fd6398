"""A cell's output as HTML, in the form that JupyterLab would choose."""

import json
import re
from base64 import b64encode
from collections.abc import Iterator
from itertools import groupby
from typing import Any

from markupsafe import Markup, escape

from threefronts.book.site.prose import Prose
from threefronts.widgets.kit.markup import Child, tag

Output = dict[str, Any]

MARKDOWN = "text/markdown"
_SVG = "image/svg+xml"
_PICTURES = (_SVG, "image/png", "image/jpeg", "image/gif", "image/webp")
_FORMS = ("text/html", MARKDOWN, "text/latex", *_PICTURES, "application/json", "text/plain")
_COLOR = re.compile(r"\x1b\[[\d;]*[A-Za-z]")
_OVERWRITTEN = re.compile(r"[^\n\r]*\r(?=[^\n\r])")


def merged(outputs: list[Output]) -> Iterator[Output]:
    """A kernel sends what is printed in pieces of any size."""
    for stream, run in groupby(outputs, lambda output: output.get("name")):
        pieces = list(run)
        yield from [{"name": stream, "text": "".join(o["text"] for o in pieces)}] if stream else pieces


def form_of(output: Output) -> str:
    return next((form for form in _FORMS if form in output.get("data", {})), "")


def forms_lost(output: Output) -> list[str]:
    """Those that only JupyterLab's extensions or scripts can show, where plain text is all that is left."""
    return [
        form for form in output.get("data", {}) if form not in _FORMS and form_of(output) in ("", _FORMS[-1])
    ]


def output_html(output: Output, prose: Prose) -> Child:
    if "text" in output:
        return _printed(output["text"])
    if "ename" in output:
        return _printed(f"{output['ename']}: {output['evalue']}")
    if not (form := form_of(output)):
        return None
    content = output["data"][form]
    if form == "text/html":
        return prose.math(content)
    if form == MARKDOWN:
        return prose.text(content)
    if form == "text/latex":
        return tag(".latex", prose.math(escape(content)), tabindex=0)
    if form in _PICTURES:
        return _picture(form, content, output)
    text = content if form == "text/plain" else json.dumps(content, ensure_ascii=False, indent=2)
    return tag("pre.value", _COLOR.sub("", text), translate="no")


def _printed(text: str) -> Markup:
    return tag("pre.value", _OVERWRITTEN.sub("", _COLOR.sub("", text)))


def _picture(form: str, content: str, output: Output) -> Markup:
    encoded = b64encode(content.encode()).decode() if form == _SVG else "".join(content.split())
    metadata = output.get("metadata", {})
    details = metadata | metadata.get(form, {})
    return tag(
        "img.on-dark" if details.get("needs_background") == "dark" else "img.on-light",
        src=f"data:{form};base64,{encoded}",
        alt=details.get("alt") or output["data"].get("text/plain", ""),
        width=details.get("width"),
        height=details.get("height"),
    )
