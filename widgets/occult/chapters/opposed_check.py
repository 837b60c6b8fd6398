"""The opposed 2d6 check: every pair of rolls, and what the tie ruling changes."""

from random import Random

import traitlets

from threefronts.rules.language import Catalog
from threefronts.rules.occult.attack import attack_wins
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS, OPPOSED_STATS
from threefronts.rules.occult.odds import hit_chance
from threefronts.rules.occult.rulings import TIES
from threefronts.rules.occult.vocabulary import ATTACK_TYPES
from threefronts.widgets.kit.charts import bar_list
from threefronts.widgets.kit.controls import button, columns, controls, figures, heading, segmented, verdict
from threefronts.widgets.kit.markup import Child, percent, signed, tag
from threefronts.widgets.kit.panel import act, action, setting
from threefronts.widgets.occult.chapters.panel import OccultPanel

_ = Catalog(__name__)

_OUTCOMES = {
    True: ("hit", _.later("The attack hits.")),
    False: ("miss", _.later("The attack misses.")),
    None: ("again", _.later("A tie: roll again.")),
}
_UNIT = 8
"""The picture's length for one way in 36."""
_MARGIN = 20


class OpposedCheck(OccultPanel):
    follows = ("ties",)
    kind = traitlets.Enum(tuple(ATTACK_TYPES), "physical").tag(control=True)
    attack = traitlets.Int(4, min=0, max=12).tag(control=True)
    defense = traitlets.Int(4, min=0, max=12).tag(control=True)

    def __init__(self) -> None:
        self.rolls = (8, 6)
        super().__init__("duel")

    @action
    def roll(self) -> None:
        ways = CHECK_DICE.distribution.weights
        attack, defense = Random().choices(list(ways), list(ways.values()), k=2)
        self.rolls = attack, defense

    def render(self) -> Child:
        ties, edge = self.scene.rulings.ties, self.attack - self.defense
        attack_stat, defense_stat = OPPOSED_STATS[self.kind]
        attack = CHECKS[attack_stat].worked(self.attack, self.rolls[0], 0)
        defense = CHECKS[defense_stat].worked(self.defense, self.rolls[1], 0)
        labels = (_("Attacker's accuracy"), _("Defender's evasion"))
        if self.kind == "curse":
            labels = (_("Attacker's curse power"), _("Defender's curse power"))
        chances = {name: hit_chance(self.attack, name, self.defense, self.kind) for name in TIES}
        chance = chances[ties]
        bars = [
            (label, chances[name], percent(chances[name], 1), "accent" if name == ties else "quiet")
            for name, label in TIES.items()
        ]
        wins = attack_wins(attack.result, defense.result, ties)
        return [
            heading(_("The opposed check")),
            segmented(_("Kind of attack"), self.kind, ATTACK_TYPES, setting("kind")),
            controls(
                self.trait_slider(labels[0], "attack"),
                self.trait_slider(labels[1], "defense"),
            ),
            columns(
                self._map(ties, percent(chance, 1)),
                [
                    figures(
                        (_("Chance to hit"), percent(chance, 1)),
                        (_("Exactly"), str(chance)),
                        (_("Edge"), signed(edge)),
                    ),
                    self.ruling_picker("ties"),
                    bar_list(_("The chance to hit under each ruling on ties"), bars),
                ],
            ),
            columns(attack, defense),
            tag(
                ".tf-occult-rolled",
                button(_("Roll the dice"), act("roll"), primary=True),
                verdict(
                    f"{attack.result} : {defense.result} · ",
                    _OUTCOMES[wins][1],
                    tone="good" if wins else "plain",
                ),
            ),
        ]

    def _map(self, ties: str, chance: str) -> Child:
        """Each pair of rolls is a tile as large as its chance."""
        spans, start = [], _MARGIN
        for roll, ways in CHECK_DICE.distribution.weights.items():
            spans.append((roll, start, ways * _UNIT))
            start += ways * _UNIT
        attack_check, defense_check = (CHECKS[stat] for stat in OPPOSED_STATS[self.kind])
        shapes: list[Child] = []
        for roll, at, size in spans:
            shapes += [
                tag("text", roll, x=at + size // 2, y=14),
                tag("text", roll, x=9, y=at + size // 2 + 4),
            ]
            for other, top, height in spans:
                attack, defense = attack_check(self.attack, roll, 0), defense_check(self.defense, other, 0)
                look = _OUTCOMES[attack_wins(attack, defense, ties)][0]
                shapes.append(tag("rect", x=at, y=top, width=size, height=height, class_=f"tf-occult-{look}"))
                if attack == defense:
                    shapes.append(tag("path", d=f"M{at} {top}l{size} {height}m0 {-height}l{-size} {height}"))
                if (roll, other) == self.rolls:
                    marker = tag("circle", cx=at + size // 2, cy=top + height // 2, r=6)
        label = _("Every pair of rolls, drawn as large as its chance. Hits fill {chance}.", chance=chance)
        picture = tag(
            "svg", shapes, marker, viewBox=f"0 0 {start + 4} {start + 4}", role="img", aria_label=label
        )
        caption = _(
            "Attacker's 2d6 across, defender's down. Area is chance: filled tiles hit, crossed ones are "
            "ties, and the dot is the roll below."
        )
        return tag("figure.tf-chart.tf-occult-map", picture, tag("figcaption", caption))
