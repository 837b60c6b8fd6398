"""A Trooper Attack on two troopers, beside an ordinary attack on one."""

import traitlets

from threefronts.rules.grail.odds import damage_odds
from threefronts.rules.grail.roster import BASIC_ATTACKS, TROOPER_ATTACKS, Technique
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.cast import (
    ATTACK_RULINGS,
    KNIGHT,
    RAIDERS,
    Example,
    dice_slider,
    warband,
    within_dice,
)
from threefronts.widgets.kit.controls import columns, figures, heading, slider
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import setting
from threefronts.widgets.narration import narrate

_ = Catalog(__name__)

_MOST_HP = 12


class TrooperSums(GamePanel):
    game_id = "grail"
    follows = ATTACK_RULINGS
    has_caveat = True
    attack_dice = traitlets.Int(11).tag(control=True)
    first_dice = traitlets.Int(7).tag(control=True)
    second_dice = traitlets.Int(9).tag(control=True)
    trooper_hp = traitlets.Int(5, min=1, max=_MOST_HP).tag(control=True)

    def render(self) -> Child:
        encounter = warband(self.rulings)
        for raider in RAIDERS:
            encounter = encounter.with_combatant(raider, hp=self.trooper_hp)
        rollers = {"attack_dice": KNIGHT, "first_dice": RAIDERS[0], "second_dice": RAIDERS[1]}
        dice = [within_dice(getattr(self, trait), self.rulings) for trait in rollers]
        return [
            heading(_("Two at half, or one in full?"), _("The same dice, used both ways.")),
            tag(
                ".tf-grail-sliders",
                (
                    dice_slider(encounter, who, total, trait)
                    for (trait, who), total in zip(rollers.items(), dice, strict=True)
                ),
                slider(_("HP of each trooper"), self.trooper_hp, 1, _MOST_HP, setting("trooper_hp")),
            ),
            columns(
                self._way(
                    _("Trooper Attack"), Example(encounter), TROOPER_ATTACKS["physical"], RAIDERS, dice
                ),
                self._way(
                    _("Ordinary attack"), Example(encounter), BASIC_ATTACKS["physical"], RAIDERS[:1], dice
                ),
            ),
        ]

    def _way(
        self, title: str, scene: Scene, technique: Technique, aimed: list[int], dice: list[int]
    ) -> Child:
        odds = (damage_odds(scene.state, KNIGHT, technique, target) for target in aimed)
        drops = sum(damage.at_least(self.trooper_hp) for damage in odds)
        scene.act(KNIGHT, technique.at(), aimed, dice)
        dropped = sum(not scene.state.hp[raider] for raider in RAIDERS)
        outcome = figures(
            (_("Troopers dropped"), dropped),
            (_("On average, over all the dice"), f"{float(drops):.2f}"),
        )
        return [
            tag("p.tf-title", title),
            tag("div", outcome, role="status"),
            narrate(scene, "hit", "miss", "halved", "damage", "down"),
        ]
