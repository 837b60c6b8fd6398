"""Small marks that recur: an attack's figures, the clock dial and role icons."""

from __future__ import annotations

import math

from markupsafe import Markup

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.controls import figures
from threefronts.widgets.kit.markup import percent, tag

_ = Catalog(__name__)

_ICONS = {
    "servant": "M13.5 2.5 6 10M13.5 2.5h-3L4.6 8.6M13.5 2.5v3l-6.1 5.9M3.4 7.4l5.2 5.2M5.5 10.5l-3 3",
    "master": "M8 1.5 13.5 8 8 14.5 2.5 8ZM8 5.5 10 8l-2 2.5L6 8Z",
    "trooper": "M4 14.5v-13M4 2.5l9 3-9 3",
    "grail": "M3.5 2h9c0 4-1.5 6.5-4.5 6.5S3.5 6 3.5 2ZM8 8.5V14M5 14h6",
}


def attack_figures(damage: Distribution) -> Markup:
    return figures(
        (_("Chance to hurt"), percent(damage.at_least(1), 1)),
        (_("Mean damage"), f"{float(damage.mean):.1f}"),
    )


def icon(name: str) -> Markup:
    return tag("svg.tf-grail-icon", tag("path", d=_ICONS[name]), viewBox="0 0 16 16", aria_hidden=True)


def dial(turns: int | None, spent: int = 0, current: int = 0) -> Markup:
    """A ring with an arc for each turn, around the Grail. With no limit the ring is dotted."""
    arcs = (
        [
            tag("path", d=_arc(turn - 1, turns), class_=_arc_class(turn, spent, current))
            for turn in range(1, turns + 1)
        ]
        if turns
        else [tag("circle.tf-grail-endless", cx=0, cy=0, r=20)]
    )
    cup = tag("path.tf-grail-cup", d=_ICONS["grail"], transform="scale(1.3) translate(-8 -8)")
    return tag("svg.tf-grail-dial", arcs, cup, viewBox="-24 -24 48 48", aria_hidden=True)


def _arc_class(turn: int, spent: int, current: int) -> str:
    return "tf-grail-arc" + (" tf-grail-spent" if turn <= spent else " tf-grail-now" * (turn == current))


def _arc(index: int, count: int) -> str:
    angles = (math.tau * index / count + 0.11, math.tau * (index + 1) / count - 0.11)
    start, end = (f"{20 * math.sin(angle):.1f} {-20 * math.cos(angle):.1f}" for angle in angles)
    return f"M{start}A20 20 0 {int(count == 1)} 1 {end}"
