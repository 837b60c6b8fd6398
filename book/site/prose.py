"""Markdown as the site's HTML: math typeset, links pointed at pages, headings given anchors."""

import re
from collections.abc import Mapping
from itertools import cycle
from typing import Any, NamedTuple

from latex2mathml.converter import convert
from markdown_it import MarkdownIt
from markupsafe import Markup, escape
from mdit_py_plugins.dollarmath import dollarmath_plugin

from threefronts.widgets.kit.markup import tag

_HEADING = re.compile(r"<h([23])>(.*?)</h\1>")
_TABLE = re.compile(r"<table>.*?</table>", re.DOTALL)
_RULE_MARK = re.compile(r' <a id="([\w.-]+)"></a>(.*)')
_NOTEBOOK_LINK = re.compile(r'(href="(?![a-z]+:)[^"#]*)\.ipynb')
# CommonMark refuses **「語」**を as emphasis: Japanese and Korean put no space after it.
_STRONG = re.compile(r"\*\*([^*\s`<][^*\n`<]*)\*\*")


class Heading(NamedTuple):
    level: int
    anchor: str
    text: str


def typeset(latex: str, *, block: bool) -> str:
    math: str = convert(latex, display="block" if block else "inline")
    return str(tag(".math-block", Markup(math), tabindex=0)) if block else math


_MARKDOWN = (
    MarkdownIt("commonmark")
    .enable(["table", "strikethrough"])
    .use(
        dollarmath_plugin,
        allow_space=False,
        allow_digits=False,
        renderer=lambda latex, options: typeset(latex, block=options["display_mode"]),
    )
)


def render_prose(source: str, headings: list[Heading], attachments: Mapping[str, Any] | None = None) -> str:
    """The HTML of one cell. Its headings are added to `headings`."""

    def anchored(match: re.Match[str]) -> str:
        level, content = int(match[1]), match[2]
        rule = _RULE_MARK.search(content)
        title = Markup(content[: rule.start()] if rule else content)
        # Numbered, not named, so that an anchor is the same in every language.
        anchor = rule[1] if rule else f"section-{len(headings) + 1}"
        headings.append(Heading(level, anchor, title.striptags()))
        link = tag("a.self-link", title, href=f"#{anchor}")
        return str(tag(f"h{level}", link, rule and [" ", Markup(rule[2])], id=anchor))

    html = _HEADING.sub(anchored, _MARKDOWN.render(source))
    if "<pre>" not in html:
        html = _STRONG.sub(r"<strong>\1</strong>", html)
    for name, bundle in (attachments or {}).items():
        kind, data = next(iter(bundle.items()))
        html = html.replace(f'"attachment:{_MARKDOWN.normalizeLink(name)}"', f'"data:{kind};base64,{data}"')
    return _NOTEBOOK_LINK.sub(r"\1.html", _TABLE.sub(_framed, html))


def _framed(table: re.Match[str]) -> str:
    """Each cell carries its column's heading, since a phone stacks a row's cells."""
    labels = cycle(re.findall(r"<th\b[^>]*>(.*?)</th>", table[0]) or [""])

    def labeled(cell: re.Match[str]) -> str:
        return f'<td data-label="{escape(Markup(next(labels)).striptags())}"'

    return str(tag(".table-frame", Markup(re.sub(r"<td\b", labeled, table[0])), tabindex=0))
