"""The chance to hit at each edge, and the edge that a wanted chance needs."""

from fractions import Fraction

import traitlets

from threefronts.rules.language import Catalog
from threefronts.rules.occult.odds import edge_needed, hit_chance
from threefronts.widgets.kit.charts import column_chart
from threefronts.widgets.kit.controls import controls, figures, heading, slider
from threefronts.widgets.kit.markup import Child, percent, signed, tag
from threefronts.widgets.kit.panel import setting
from threefronts.widgets.occult.chapters.panel import OccultPanel

_ = Catalog(__name__)

_EDGES = range(-11, 12)


class HitCurve(OccultPanel):
    follows = ("ties",)
    wanted = traitlets.Int(60, min=1, max=100).tag(control=True)

    def __init__(self) -> None:
        super().__init__("duel")

    def render(self) -> Child:
        ties = self.scene.rulings.ties
        edge = edge_needed(Fraction(self.wanted, 100), ties)
        chance = hit_chance(edge, ties)
        answer = figures(
            (_("Edge needed"), signed(edge)),
            (_("Chance to hit"), percent(chance, 1)),
            (_("What one more point adds"), percent(hit_chance(edge + 1, ties) - chance, 1)),
        )
        wanted = slider(
            _("Hit at least this often"), self.wanted, 1, 100, setting("wanted"), shown=f"{self.wanted}%"
        )
        return [
            heading(_("What do I need to hit?")),
            controls(wanted, self.ruling_picker("ties")),
            tag("div", answer, role="status"),
            column_chart(
                _("The chance to hit at each edge"),
                {each: hit_chance(each, ties) for each in _EDGES},
                marked=edge,
                tone=lambda each: "accent" if each >= edge else "quiet",
            ),
        ]
