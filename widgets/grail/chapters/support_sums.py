"""What Support adds to an attack, and what that is worth."""

import traitlets

from threefronts.rules.grail.odds import damage_odds
from threefronts.rules.grail.roster import BASIC_ATTACKS
from threefronts.rules.grail.scene import Scene
from threefronts.rules.grail.skill import ATTACK_TYPES
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.board import field
from threefronts.widgets.grail.cast import (
    ATTACK_RULINGS,
    HORSE_LORD,
    KNIGHT,
    MAIDEN,
    NOA,
    RAIDERS,
    Example,
    only,
    warband,
)
from threefronts.widgets.grail.marks import attack_figures
from threefronts.widgets.kit.charts import bar_list, damage_chart
from threefronts.widgets.kit.controls import columns, controls, heading, segmented, switch
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import setting
from threefronts.widgets.narration import narrate

_ = Catalog(__name__)

_PARTS = {
    "idle": _.later("Never"),
    "before": _.later("Before"),
    "after": _.later("After"),
}


class SupportSums(GamePanel):
    game_id = "grail"
    follows = ("support_adds_to", *ATTACK_RULINGS)
    has_caveat = True
    kind = traitlets.Enum(list(ATTACK_TYPES), "physical").tag(control=True)
    maiden = traitlets.Enum(list(_PARTS), "before").tag(control=True)
    noa = traitlets.Enum(list(_PARTS), "idle").tag(control=True)
    noa_in_rear = traitlets.Bool(False).tag(control=True)

    def render(self) -> Child:
        encounter = only(warband(self.rulings), RAIDERS[0])
        scene = Example(encounter.with_combatant(NOA, row="rear" if self.noa_in_rear else "front"))
        names = [combatant.name for combatant in encounter.combatants]
        technique = BASIC_ATTACKS[self.kind]
        alone = damage_odds(scene.state, KNIGHT, technique, HORSE_LORD)
        self._give_support(scene, "before")
        picture = field(scene.state, KNIGHT)
        helped = damage_odds(scene.state, KNIGHT, technique, HORSE_LORD)
        middle = int(self.rulings.dice.distribution.mean)
        scene.act(KNIGHT, technique.at(), [HORSE_LORD], [middle + 2, middle])
        self._give_support(scene, "after")
        chances = (
            (label, damage.at_least(1), percent(damage.at_least(1), 1), tone)
            for label, damage, tone in (
                (_("Alone"), alone, "quiet"),
                (_("With this Support"), helped, "accent"),
            )
        )
        return [
            heading(
                _("Lend a hand"),
                _(
                    "{name} attacks {target}. Who helps, and when?",
                    name=names[KNIGHT],
                    target=names[HORSE_LORD],
                ),
            ),
            controls(
                segmented(_("Attack"), self.kind, ATTACK_TYPES, setting("kind")),
                segmented(
                    _("Support from {name}", name=names[MAIDEN]), self.maiden, _PARTS, setting("maiden")
                ),
                segmented(_("Support from {name}", name=names[NOA]), self.noa, _PARTS, setting("noa")),
                switch(_("{name} is in the rear", name=names[NOA]), self.noa_in_rear, setting("noa_in_rear")),
            ),
            tag("div", attack_figures(helped), role="status"),
            picture,
            columns(bar_list(_("Chance to hurt"), chances), damage_chart(helped)),
            tag("p.tf-label", _("One way that the dice could fall")),
            narrate(scene),
        ]

    def _give_support(self, scene: Scene, when: str) -> None:
        for who, part in ((MAIDEN, self.maiden), (NOA, self.noa)):
            if part == when:
                scene.support(who, KNIGHT)
