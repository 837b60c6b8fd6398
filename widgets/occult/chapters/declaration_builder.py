"""Put skills together into one action declaration, and see whether it is allowed."""

import traitlets

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.language import Catalog
from threefronts.rules.occult.costs import total_price
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.formulas import CHECK_DICE, CHECKS
from threefronts.rules.occult.odds import attack_check, check_chance, totals
from threefronts.rules.occult.refusals import declaration_refusal
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.widgets.kit.controls import button, controls, figures, heading, verdict
from threefronts.widgets.kit.markup import Child, percent, rich, signed, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import why_not
from threefronts.widgets.occult.chapters.panel import OccultPanel
from threefronts.widgets.occult.words import listed, name_of, skill_label, skill_names

_ = Catalog(__name__)

_ACTOR, _TARGET = 0, 1


def _as_roll(check: Distribution) -> str:
    if check.shape == CHECK_DICE.distribution.shape:
        return f"{CHECK_DICE}{signed(check.lowest - CHECK_DICE.lowest)}"
    return f"{check.lowest}–{max(check.weights)}"


class DeclarationBuilder(OccultPanel):
    follows = ("ties",)
    essence = traitlets.Int(7, min=0, max=12).tag(control=True)

    def __init__(self) -> None:
        self.picked = [0, 1]
        """Indices into the actor's skills, in the order picked. It opens on the source's example."""
        super().__init__("rune-lesson")

    def _state(self) -> OccultState:
        # The actor is hurt, so that healing has someone to help.
        state = OccultState(self.scene)
        state.essence[_ACTOR], state.hp[_ACTOR] = self.essence, 1
        return state

    @action
    def toggle(self, index: int) -> None:
        if index in self.picked:
            self.picked.remove(index)
        elif index in range(len(self._state().kit(_ACTOR).skills)):
            self.picked.append(index)

    @action
    def clear(self) -> None:
        self.picked = []

    def render(self) -> Child:
        state = self._state()
        known = state.kit(_ACTOR).skills
        cards = (
            tag(
                "button.tf-occult-skill",
                tag(
                    "span.tf-occult-tick",
                    index in self.picked and self.picked.index(index) + 1,
                    aria_hidden=True,
                ),
                tag("span", skill_label(self.sample, skill)),
                type="button",
                aria_pressed=index in self.picked,
                data_act=act("toggle", index),
            )
            for index, skill in enumerate(known)
        )
        names = {"name": name_of(self.sample, _ACTOR), "target": name_of(self.sample, _TARGET)}
        hint = rich(_("{name} faces {target}. Pick the skills to declare together."), **names)
        return [
            heading(_("Build a declaration"), hint),
            tag(".tf-occult-skills", cards, role="group", aria_label=_("Skills"), data_arrows=True),
            self._judgment(state, [known[index] for index in self.picked]),
            controls(self.trait_slider(_("Essence"), "essence"), button(_("Clear"), act("clear"))),
        ]

    def _judgment(self, state: OccultState, skills: list[Skill]) -> Child:
        if not skills:
            return verdict(_("Nothing is declared yet."))
        names = skill_names(self.sample, skills)
        declared = declare(*skills)
        if refusal := declaration_refusal(state, _ACTOR, declared):
            refused = tag("p", tag("b", "✗ "), rich(_("Not allowed: {skills}"), skills=names))
            return verdict(refused, tag("p", why_not(refusal, self.sample)), tone="bad")
        facts: list[tuple[Child, Child]] = [(_("Essence paid"), total_price(state, _ACTOR, skills))]
        if declared.kind:
            check = attack_check(state, _ACTOR, declared, _TARGET)
            facts += [
                (CHECKS[declared.attack_stat].label, _as_roll(totals(check))),
                (_("Chance to hit"), percent(check_chance(state, _ACTOR, declared, _TARGET))),
                (_("Actual damage") if declared.direct else _("Damage roll"), str(declared.dice or "—")),
            ]
        statuses = listed(self.sample.skill_label(status) for status in declared.statuses)
        allowed = tag("p", tag("b", "✓ "), rich(_("Allowed: {skills}"), skills=names))
        effects = bool(declared.statuses) and tag(
            "p", rich(_("A hit also leaves the target: {statuses}"), statuses=statuses)
        )
        return [verdict(allowed, effects, tone="good"), figures(*facts)]
