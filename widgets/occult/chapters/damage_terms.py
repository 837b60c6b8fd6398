"""Damage, term by term: one hit played by the engine with the reader's numbers."""

from dataclasses import replace
from random import Random

import traitlets

from threefronts.rules.core.dice import Dice
from threefronts.rules.language import Catalog
from threefronts.rules.occult.odds import damage_on_hit
from threefronts.rules.occult.scene import Scene
from threefronts.rules.occult.skill import Skill
from threefronts.widgets.kit.charts import column_chart
from threefronts.widgets.kit.controls import button, chip, controls, heading, slider, switch
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action, setting
from threefronts.widgets.narration import narrate
from threefronts.widgets.occult.chapters.panel import OccultPanel, dice_box

_ = Catalog(__name__)


class DamageTerms(OccultPanel):
    follows = ()
    roll = traitlets.Int(10).tag(control=True)
    ward = traitlets.Int(3, min=0, max=15).tag(control=True)
    reduction = traitlets.Int(0, min=0, max=15).tag(control=True)
    poisons = traitlets.Bool(False).tag(control=True)
    direct = traitlets.Bool(False).tag(control=True)

    def __init__(self) -> None:
        self.dice = Dice.parse("2d6+3")
        super().__init__("duel")

    @action
    def set_dice(self, text: str) -> None:
        self.dice = Dice.parse(str(text))
        self.roll = round(self.dice.distribution.mean)

    @action
    def roll_dice(self) -> None:
        self.roll = self.dice.bonus + self.dice.shown(Random().random())

    def _hit(self, roll: int) -> Scene:
        status = "poisoned" if self.poisons else ""
        blow = Skill(name="blow", dice=Dice((), roll), sure=True, direct=self.direct, status=status)
        duel = replace(self.sample, own_skills=(blow,)).with_combatant(0, skills=[blow.name])
        duel = duel.with_combatant(1, ward=self.ward, reduction=self.reduction)
        return Scene(duel).declare(0, blow.name).resolve()

    def render(self) -> Child:
        low, high = self.dice.lowest, self.dice.highest
        roll = min(max(self.roll, low), high)
        hit = self._hit(roll)
        actual = next(event.facts["damage"] for event in hit.events if event.kind == "damaged")
        spread = damage_on_hit(self.dice, self.ward, self.reduction, self.direct)
        return [
            heading(_("Damage, term by term"), _("The attack has hit. Type any dice, such as 3d6+2.")),
            controls(
                dice_box(self.dice),
                button(_("Roll the dice"), act("roll_dice")),
                slider(_("Damage roll"), roll, low, high, setting("roll")),
            ),
            controls(self.trait_slider(_("Ward"), "ward"), self.trait_slider(_("Reduction"), "reduction")),
            controls(
                switch(_("The attack poisons"), self.poisons, setting("poisons")),
                switch(_("It “deals actual damage”"), self.direct, setting("direct")),
            ),
            self._strip(max(roll, 0), actual, high),
            tag("div", narrate(hit, "damaged", "afflicted", "down"), role="status"),
            column_chart(
                _("Exact chance of each amount of actual damage, once the attack has hit"),
                spread.chances(),
                marked=actual,
                tone=lambda amount: "accent" if amount else "quiet",
            ),
        ]

    def _strip(self, roll: int, actual: int, high: int) -> Child:
        """The roll as a bar, cut into what is stopped and what gets through."""
        warded = min(self.ward, roll - actual)
        parts = (
            ("party", _("Stopped by ward"), warded),
            ("warn", _("Stopped by reduction"), roll - actual - warded),
            ("bad", _("Actual damage"), actual),
        )
        bar = (
            tag("span", size, class_=f"tf-{tone}", style=f"flex-basis:{size / high:.1%}")
            for tone, label, size in parts
            if size
        )
        legend = (chip(f"{label}: {size}", tone) for tone, label, size in parts)
        return tag("div", tag(".tf-occult-strip", bar, aria_hidden=True), tag(".tf-occult-strip-key", legend))
