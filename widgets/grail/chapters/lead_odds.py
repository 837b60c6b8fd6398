"""The chance to hit at every lead, and what one more point is worth."""

import traitlets

from threefronts.rules.grail.odds import chance_to_win, dice_gap
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.kit.charts import column_chart
from threefronts.widgets.kit.controls import columns, figures, heading, slider
from threefronts.widgets.kit.markup import Child, percent, signed, tag
from threefronts.widgets.kit.panel import setting

_ = Catalog(__name__)

_WIDEST = 12
_ONLY_IF = _.later("This fits your own attack rule wherever both checks are {dice} plus a fixed amount.")


class LeadOdds(GamePanel):
    game_id = "grail"
    follows = ("check_dice", "attack_ties")
    has_caveat = True
    lead = traitlets.Int(2, min=-_WIDEST, max=_WIDEST).tag(control=True)

    def render(self) -> Child:
        chance = chance_to_win(self.rulings, self.lead)
        gain = chance_to_win(self.rulings, self.lead + 1) - chance
        least = self.rulings.least_margin
        gaps = dice_gap(self.rulings.dice).chances()
        curve = {lead: chance_to_win(self.rulings, lead) for lead in range(-_WIDEST, _WIDEST + 1)}
        headline = figures(
            (_("Chance to hit"), percent(chance, 1)),
            (_("What one more point adds"), percent(gain, 1)),
        )
        return [
            heading(
                _("Only the lead matters"), _("Lead = the attacker's stat and modifiers − the target's stat.")
            ),
            tag(
                "div",
                slider(_("Lead"), self.lead, -_WIDEST, _WIDEST, setting("lead"), shown=signed(self.lead)),
            ),
            not self.rulings.stand_ins and tag("p.tf-hint", _ONLY_IF(dice=self.rulings.dice)),
            tag("div", headline, role="status"),
            columns(
                column_chart(
                    _(
                        "The attacker's dice less the target's. The first hit is at {gap}.",
                        gap=signed(least - self.lead),
                    ),
                    gaps,
                    tone=lambda gap: "accent" if gap + self.lead >= least else "quiet",
                ),
                column_chart(_("Chance to hit at each lead"), curve, marked=self.lead),
            ),
        ]
