"""Charts made of HTML, so that their text stays legible at any width."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction

from markupsafe import Markup

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, percent, tag

_ = Catalog(__name__)

_MOST_COLUMNS = 48
_MOST_LABELS = 12


def column_chart(
    label: str,
    chances: Mapping[int, Fraction | float],
    *,
    marked: int | None = None,
    tone: Callable[[int], str] = lambda outcome: "accent",
) -> Markup:
    """A chance a number; `marked` points at one. Tones: accent, quiet, good, bad, party, enemy."""
    low, high = min(chances), max(chances)
    width = (high - low) // _MOST_COLUMNS + 1
    starts = range(low, high + 1, width)
    shares = [float(sum(chances.get(n, 0) for n in range(start, start + width))) for start in starts]
    tallest = max(shares) or 1
    peak = shares.index(max(shares))
    # The marked column's figure is set above the chart, where it could run into the peak's.
    is_near_mark = marked is not None and abs(starts[peak] - marked) * 7 < len(starts) * width
    every = next(n for n in (1, 2, 5, 10) if len(starts) <= n * _MOST_LABELS)
    columns = []
    for index, (start, share) in enumerate(zip(starts, shares, strict=True)):
        name = str(start) if width == 1 else f"{start}–{start + width - 1}"
        is_marked = marked is not None and start <= marked < start + width
        shows_share = is_marked or (index == peak and not is_near_mark)
        has_label = (start if width == 1 else index) % every == 0
        columns.append(
            tag(
                ".tf-column",
                tag("i", shows_share and tag("b", percent(share)), style=f"height:{share / tallest:.1%}"),
                has_label and tag("span", str(start).replace("-", "−")),
                class_=f"tf-{tone(start)}" + (" tf-marked" if is_marked else ""),
                title=f"{name}: {percent(share, 1)}",
            )
        )
    spoken = ", ".join(
        f"{start}: {percent(share)}" for start, share in zip(starts, shares, strict=True) if share
    )
    plot = tag(".tf-plot", columns, role="img", aria_label=f"{label}. {spoken}")
    return tag("figure.tf-chart", plot, tag("figcaption", label))


def damage_chart(damage: Distribution, *, marked: int | None = None, lethal: int | None = None) -> Markup:
    """The exact chance of each amount of damage; `lethal` and more are set apart."""

    def tone(amount: int) -> str:
        return "quiet" if amount == 0 else "bad" if lethal and amount >= lethal else "accent"

    label = _("Exact chance of each amount of damage")
    if lethal and damage.at_least(lethal):
        label = _("Exact chance of each amount of damage; {hp} or more is a knockout", hp=lethal)
    return column_chart(label, damage.chances(), marked=marked, tone=tone)


def bar_list(label: str, bars: Iterable[tuple[Child, Fraction | float, Child, str]]) -> Markup:
    """Horizontal bars, each a (name, share of the full width, value as text, tone)."""
    rows = (
        tag(
            "li",
            tag("span", name),
            tag("i", class_=f"tf-{tone}", style=f"--share:{float(share):.1%}"),
            tag("b", value),
        )
        for name, share, value, tone in bars
    )
    return tag("figure.tf-chart", tag("ul.tf-bars", rows), tag("figcaption", label))
