"""Controls and small pieces of layout. Each control has a name that a screen reader can say."""

from __future__ import annotations

import base64
import json
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, TypeAlias

from markupsafe import Markup

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Text, Whole
from threefronts.rules.files.report import Report
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

Options: TypeAlias = "Mapping[Any, Child | Options]"
"""Each option's label by its key, or a group of options by its heading."""


def button(label: Child, does: str, *, primary: bool = False, **attributes: object) -> Markup:
    selector = "button.tf-button.tf-primary" if primary else "button.tf-button"
    return tag(selector, label, type="button", data_act=does, **attributes)


def slider(label: Child, value: int, low: int, high: int, does: str, *, shown: Child = None) -> Markup:
    filled = f"--filled:{(value - low) / max(high - low, 1):.0%}"
    return tag(
        "label.tf-slider",
        tag("span.tf-label", label),
        tag("span.tf-value", value if shown is None else shown, aria_hidden=True),
        tag("input", type="range", min=low, max=high, value=value, data_act=does, style=filled),
    )


def segmented(label: str, value: object, options: Mapping[Any, Child], does: str) -> Markup:
    """One of a few, side by side. The action gets the option's key."""
    arguments = json.loads(does)
    choices = (
        tag("button", text, type="button", aria_pressed=key == value, data_act=json.dumps([*arguments, key]))
        for key, text in options.items()
    )
    group = tag(".tf-segments", choices, role="group", aria_label=label, data_arrows=True)
    return tag(".tf-field", tag("span.tf-label", label, aria_hidden=True), group)


def select(label: Child, value: object, options: Options, does: str, **attributes: object) -> Markup:
    """One of many. The action gets the option's key."""
    choices = _options(value, options)
    return field(label, tag("select", choices, data_act=does, data_json=True, **attributes))


def menu(label: Child, options: Options, does: str, prompt: str = "—", **attributes: object) -> Markup:
    """Picking one acts at once, so keys open the list and do not step through it."""
    return select(label, "", {"": prompt, **options}, does, data_menu=True, **attributes)


def _options(value: object, options: Options) -> Child:
    return [
        tag("optgroup", _options(value, text), label=key)
        if isinstance(text, Mapping)
        else tag("option", text, value=json.dumps(key), selected=key == value)
        for key, text in options.items()
    ]


def switch(label: Child, value: bool, does: str) -> Markup:
    return tag(
        "label.tf-switch", tag("input", type="checkbox", checked=value, data_act=does), tag("span", label)
    )


def text_box(label: Child, value: object, does: str | None, **attributes: object) -> Markup:
    """Sends its text on Enter or on leaving it. In a form, give a `name` and no action."""
    return field(
        label, tag("input", type="text", value=value, data_act=does, autocomplete="off", **attributes)
    )


def key_box(label: Child, kind: Kind, value: object, does: str, **attributes: object) -> Markup:
    """The control that suits a key of a file. The action passes what it gets to `kind.read`."""
    if isinstance(kind, Flag):
        return switch(label, bool(value), does)
    if isinstance(kind, OneOf):
        return select(label, value, ({} if value in kind.labels else {"": "—"}) | dict(kind.labels), does)
    if isinstance(kind, Text) and kind.has_lines:
        return field(label, tag("textarea", str(value), rows=3, maxlength=kind.longest, data_act=does))
    text = ", ".join(value) if isinstance(value, tuple) else "" if value is None else value
    # Phones' number pads have no minus sign.
    is_numeric = isinstance(kind, Whole) and kind.low >= 0
    return text_box(label, text, does, inputmode="numeric" if is_numeric else None, **attributes)


def file_button(label: Child, does: str, *, accept: str, limit: int) -> Markup:
    """The action gets the file's name and its content, which it passes to `uploaded`."""
    chooser = tag("input.tf-unseen", type="file", accept=accept, data_act=does, data_limit=limit)
    return tag("label.tf-button", label, chooser)


def uploaded(name: str, content: str | None, limit: int) -> bytes:
    if content is None:
        raise InputError(
            _("{name} is larger than the limit of {size} MB.", name=name, size=round(limit / 1e6))
        )
    return base64.b64decode(content)


def load_report(report: Report, dismisses: str) -> Markup:
    """Who came of a file, and what was set aside."""
    remarks = report.remarks and tag("ul", (tag("li", remark) for remark in report.remarks), tabindex=0)
    return tag(
        ".tf-verdict.tf-plain.tf-report",
        tag("p", tag("b", report.file), " ", report.loaded),
        button("×", dismisses, aria_label=_("Dismiss")),
        remarks or None,
        role="status",
        data_key="report",
    )


def field(label: Child, control: Child) -> Markup:
    return tag("label.tf-field", tag("span.tf-label", label), control)


def controls(*children: Child) -> Markup:
    """A row of controls that wraps."""
    return tag(".tf-controls", children)


def columns(*children: Child) -> Markup:
    """Side by side where there is room."""
    return tag(".tf-columns", (tag("div", child) for child in children if child))


def heading(title: Child, hint: Child = None) -> Markup:
    return tag(".tf-heading", tag("p.tf-title", title), hint and tag("p.tf-hint", hint))


def verdict(*children: Child, tone: str = "plain") -> Markup:
    """What the widget concludes, read out when it changes. Tones: plain, good, bad."""
    return tag(".tf-verdict", children, class_=f"tf-{tone}", role="status")


def figures(*pairs: tuple[Child, Child]) -> Markup:
    """Headline numbers, each a (label, value)."""
    return tag("dl.tf-figures", (tag("div", tag("dt", label), tag("dd", value)) for label, value in pairs))


def chip(text: Child, tone: str = "plain") -> Markup:
    """Tones: plain, good, bad, warn, party, enemy."""
    return tag("span.tf-chip", text, class_=f"tf-{tone}")


def hp_bar(hp: int, most: int) -> Markup:
    share = min(hp / max(most, 1), 1)
    bar = tag("span.tf-hp-bar", class_=share <= 0.3 and "tf-low", style=f"--share:{share:.0%}")
    return tag("span.tf-hp", bar, tag("span.tf-hp-number", f"{hp}/{most}"))


def data_table(label: str, header: Sequence[Child], rows: Iterable[Sequence[Child]]) -> Markup:
    """A table that scrolls by itself on a narrow screen. Each row's first cell is its heading."""
    head = tag("tr", (tag("th", cell, scope="col") if cell else tag("td") for cell in header))
    body = (
        tag("tr", tag("th", first, scope="row"), (tag("td", cell) for cell in rest)) for first, *rest in rows
    )
    table = tag("table.tf-table", tag("thead", head), tag("tbody", body))
    return tag(".tf-scroll", table, role="group", aria_label=label, tabindex=0)


def fold_out(summary: Child, *children: Child, open: bool = False) -> Markup:
    return tag("details.tf-fold", tag("summary", summary), children, open=open)
