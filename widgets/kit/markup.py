"""HTML and SVG built in Python. Text is escaped unless it is already Markup."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from html import escape
from typing import Protocol, TypeAlias

from markupsafe import Markup

from threefronts.rules.language import PLACEHOLDER, Phrase
from threefronts.rules.particles import with_particle
from threefronts.rules.prep.shares import percent as percent


class _HasHtml(Protocol):
    def __html__(self) -> str: ...


Child: TypeAlias = "str | int | Phrase | _HasHtml | Iterable[Child] | None"

_VOID = frozenset({"br", "col", "hr", "img", "input", "link", "meta", "wbr"})


@cache
def _parse(selector: str) -> tuple[str, str]:
    name, *classes = selector.split(".")
    return name or "div", " ".join(classes)


class Html(Markup):
    """Markup that a notebook cell shows as HTML."""

    __slots__ = ()

    def _repr_html_(self) -> str:
        return str(self)


def _html(child: Child) -> str:
    if child is None or child is False:
        return ""
    if hasattr(child, "__html__"):
        return child.__html__()
    if isinstance(child, str) or not isinstance(child, Iterable):
        return escape(str(child))
    return "".join([_html(item) for item in child])


def join(*children: Child) -> Markup:
    return Html(_html(children))


def tag(selector: str, /, *children: Child, **attributes: object) -> Markup:
    """`tag("button.tf-button", name, aria_pressed=True, class_=chosen and "tf-on")`

    None and False leave an attribute out, except that ARIA spells its booleans.
    """
    name, classes = _parse(selector)
    if more := attributes.pop("class_", None):
        classes = f"{classes} {escape(str(more))}".strip()
    opening = f'<{name} class="{classes}"' if classes else f"<{name}"
    for key, value in attributes.items():
        if isinstance(value, bool):
            value = str(value).lower() if key.startswith("aria_") else "" if value else None
        if value is not None:
            opening += f' {key.rstrip("_").replace("_", "-")}="{escape(str(value))}"'
    return Html(f"{opening}>" if name in _VOID else f"{opening}>{_html(children)}</{name}>")


def rich(sentence: str, /, **values: Child) -> Markup:
    """Fill a translated sentence with markup: `rich(_("{name} falls."), name=tag("b", name))`."""
    pieces = PLACEHOLDER.split(sentence)
    filled: list[Child] = [pieces[0]]
    for name, forms, after in zip(pieces[1::3], pieces[2::3], pieces[3::3], strict=True):
        value = join(values[name])
        text = value.striptags() if forms else ""
        filled += [value, with_particle(text, forms).removeprefix(text) if forms else None, after]
    return join(filled)


def signed(number: int) -> str:
    return f"{number:+}".replace("-", "−")
