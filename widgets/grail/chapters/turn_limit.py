"""The turn limit, under both roundings."""

import traitlets

from threefronts.rules.grail.roster import turn_limit
from threefronts.rules.grail.rulings import ROUNDINGS
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.board import hue
from threefronts.widgets.grail.cast import crowd
from threefronts.widgets.grail.marks import dial
from threefronts.widgets.grail.play_aid import limit_table
from threefronts.widgets.kit.controls import chip, controls, heading, slider, switch, verdict
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import setting

_ = Catalog(__name__)

_MOST_FACTIONS = 12
_SOURCES = {
    "up": _.later("Rounding up, as the Korean page does"),
    "down": _.later("Rounding down, as its Japanese original does"),
}


class TurnLimit(GamePanel):
    game_id = "grail"
    follows = ("turn_rounding", "allies_count", "no_limit")
    factions = traitlets.Int(3, min=2, max=_MOST_FACTIONS).tag(control=True)
    allied = traitlets.Bool(False).tag(control=True)

    def render(self) -> Child:
        allied = 2 if self.allied and self.factions > 2 else 0
        pennants = [tag("i", style=hue(faction)) for faction in range(self.factions)]
        return [
            heading(_("How long is the fight?"), _("Add factions and watch the clock.")),
            controls(
                slider(_("Factions"), self.factions, 2, _MOST_FACTIONS, setting("factions")),
                self.factions > 2 and switch(_("Two of them are allied"), self.allied, setting("allied")),
            ),
            tag(".tf-grail-pennants", allied > 0 and tag("span", pennants[:allied]), pennants[allied:]),
            tag(".tf-grail-limits", (self._limit(rounding, allied) for rounding in ROUNDINGS)),
            verdict(self._conclusion(allied)),
            limit_table(dict(ROUNDINGS)),
        ]

    def _limit(self, rounding: str, allied: int) -> Child:
        worked = turn_limit(crowd(self.factions, allied, self.rulings).with_rulings(turn_rounding=rounding))
        in_use = rounding == self.rulings.turn_rounding and not self.rulings.no_limit
        words = [
            tag("p.tf-grail-count", _.plural("{count} turn", "{count} turns", worked.result)),
            tag("p.tf-hint", _SOURCES[rounding], " ", in_use and chip(_("In use"), "accent")),
        ]
        face = tag(".tf-grail-clock", dial(worked.result), tag("div", words))
        return tag(".tf-grail-limit", face, worked, class_=in_use and "tf-grail-active")

    def _conclusion(self, allied: int) -> Child:
        if self.rulings.no_limit:
            return _("This fight has no turn limit.")
        worked = turn_limit(crowd(self.factions, allied, self.rulings))
        if worked.values["factions"] < self.factions:
            allies = _("The allies count as one faction.")
        else:
            allies = _("The allies share a go, but count separately here.")
        return [_("The scene ends after turn {turn}.", turn=worked.result), allied > 0 and [" ", allies]]
