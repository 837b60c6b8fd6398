"""What an edge is worth."""

from threefronts.rules.cards.edge import EDGES, chance_at_edge, damage_at_edge
from threefronts.rules.core.kinds import Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.kit.charts import column_chart
from threefronts.widgets.kit.controls import controls, figures, heading, slider
from threefronts.widgets.kit.markup import Child, percent, signed, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

_EDGE = Whole(EDGES[0], EDGES[-1])


class EdgeOdds(CardsPanel):
    follows = ("card_values", "jokers", "defense_joker")

    def begin(self) -> None:
        self.edge = 2

    @action
    def set_edge(self, edge: int) -> None:
        self.edge = _EDGE.read(edge)

    def render(self) -> Child:
        rulings, edge = self.encounter.rulings, self.edge
        chances = {other: chance_at_edge(other, rulings) for other in EDGES}
        gain = chance_at_edge(edge + 1, rulings) - chances[edge]
        hint = _("The edge is the attack minus the defense before either card is added.")
        return [
            heading(_("What is an edge worth?"), hint),
            controls(slider(_("Edge"), edge, _EDGE.low, _EDGE.high, act("set_edge"), shown=signed(edge))),
            column_chart(_("Exact chance to hurt, by edge"), chances, marked=edge),
            tag(
                "div",
                figures(
                    (_("Chance to hurt"), percent(chances[edge], 1)),
                    (_("Gained by another +1"), percent(gain, 1)),
                    (_("Average damage"), f"{float(damage_at_edge(edge, rulings).mean):.1f}"),
                ),
                role="status",
            ),
        ]
