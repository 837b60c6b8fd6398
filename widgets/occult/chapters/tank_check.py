"""Can my tank survive covering or redirecting this?"""

from dataclasses import replace

import traitlets

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.language import Catalog
from threefronts.rules.occult.formulas import damage_taken
from threefronts.rules.occult.odds import damage_on_hit, tank_damage
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.skill import Skill
from threefronts.widgets.kit.charts import damage_chart
from threefronts.widgets.kit.controls import controls, heading, verdict
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.occult.chapters.panel import OccultPanel, dice_box

_ = Catalog(__name__)

_PLANS = {
    "": _.later("Take only your own"),
    "Bodyguard": _.later("Cover one ally"),
    "Lightning Rod": _.later("Redirect it all"),
}
"""By the reaction that each uses."""


class TankCheck(OccultPanel):
    follows = ("ties", "cover_roll")
    plan = traitlets.Enum(tuple(_PLANS), "Lightning Rod").tag(control=True)
    hp = traitlets.Int(22, min=1, max=80).tag(control=True)
    ward = traitlets.Int(3, min=0, max=15).tag(control=True)
    reduction = traitlets.Int(0, min=0, max=15).tag(control=True)
    defense = traitlets.Int(3, min=0, max=12).tag(control=True)
    allies = traitlets.Int(3, min=0, max=12).tag(control=True)
    attack = traitlets.Int(5, min=0, max=12).tag(control=True)
    party = traitlets.Int(4, min=2, max=8).tag(control=True)

    def __init__(self) -> None:
        self.dice = Dice.parse("2d6+3")
        super().__init__("firestorm")

    @action
    def set_dice(self, text: str) -> None:
        self.dice = Dice.parse(str(text))

    def _encounter(self) -> OccultEncounter:
        scene = self.scene
        tank, ally, *_others, witch = scene.combatants
        sheets = (
            replace(
                tank, name="tank", hp=self.hp, ward=self.ward, reduction=self.reduction, curse=self.defense
            ),
            *[replace(ally, curse=self.allies)] * (self.party - 1),
            replace(witch, name="foe", curse=self.attack),
        )
        return replace(
            scene,
            combatants=sheets,
            own_skills=(Skill(name="blast", effect="curse", dice=self.dice, everyone=True),),
        )

    def render(self) -> Child:
        encounter = self._encounter()
        damage = {plan: tank_damage(encounter, "foe", "blast", "tank", plan) for plan in _PLANS}
        each_rolls = encounter.rulings.cover_roll == "each"
        return [
            heading(
                _("Can my tank survive this?"),
                _(
                    "An attack on everyone is coming. Defense is evasion or curse power, as the attack "
                    "requires."
                ),
            ),
            controls(
                self.trait_slider(_("The tank's HP"), "hp"),
                self.trait_slider(_("Ward"), "ward"),
                self.trait_slider(_("Reduction"), "reduction"),
                self.trait_slider(_("The tank's defense"), "defense"),
            ),
            controls(
                dice_box(self.dice),
                self.trait_slider(_("The attacker's stat"), "attack"),
                self.trait_slider(_("Party size"), "party"),
            ),
            controls(
                self.ruling_picker("cover_roll"),
                each_rolls and self.trait_slider(_("The allies' defense"), "allies"),
            ),
            tag(".tf-occult-plans", map(self._plan, damage, damage.values()), data_arrows=True),
            self._conclusion(damage[self.plan]),
            damage_chart(damage[self.plan], lethal=self.hp),
        ]

    def _plan(self, plan: str, damage: Distribution) -> Child:
        survives = 1 - damage.at_least(self.hp)
        return tag(
            "button.tf-occult-skill",
            tag("span", _PLANS[plan]),
            tag("b", percent(survives)),
            tag("small.tf-occult-detail", _("chance to stay up")),
            type="button",
            aria_pressed=plan == self.plan,
            data_act=act("set_control", "plan", plan),
        )

    def _conclusion(self, damage: Distribution) -> Child:
        worst, falls = max(damage.weights), damage.at_least(self.hp)
        if not falls:
            return verdict(_("Safe: even the worst roll deals only {damage}.", damage=worst), tone="good")
        actual = max(damage_on_hit(self.dice, self.ward, self.reduction).weights)
        shares = {"": 1, "Bodyguard": 2, "Lightning Rod": self.party}[self.plan]
        risk = _("The tank goes down {chance} of the time. The worst case:", chance=percent(falls, 1))
        return verdict(tag("p", risk), tag(".tf-working", damage_taken.worked(shares, actual)), tone="bad")
