"""A betrayal, one stage at a time."""

import traitlets

from threefronts.rules.grail.odds import ambush_odds
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.board import board
from threefronts.widgets.grail.cast import ATTACK_RULINGS, Example, bridge, dice_slider, within_dice
from threefronts.widgets.grail.marks import attack_figures
from threefronts.widgets.kit.controls import button, controls, heading, segmented, verdict
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, setting
from threefronts.widgets.narration import narrate

_ = Catalog(__name__)

_BETRAYER, _VICTIMS = 2, (0, 1)
_ALLIED, _DECLARED, _AMBUSH, _RESUMED, _APART = range(5)
_STAGES = (
    (_.later("Allies"), _.later("Two factions share one initiative and one go. {name} is about to act.")),
    (_.later("Betrayal"), _.later("Before choosing any action, {name} declares a betrayal. Combat pauses.")),
    (
        _.later("Ambush"),
        _.later("{name} picks a target in either row, and luck decides. The clock stands still."),
    ),
    (
        _.later("Back to the go"),
        _.later("It is still turn 1, and {name} has both actions. The old allies are now enemies."),
    ),
    (_.later("Next turn"), _.later("From now on, the two factions roll initiative separately.")),
)
_EVENTS = {
    _ALLIED: ("lowest", "order"),
    _DECLARED: ("betray",),
    _AMBUSH: ("ambush", "check", "foiled", "hit", "damage", "down", "beaten", "step-up"),
    _RESUMED: ("resume",),
    _APART: ("order",),
}


class BetrayalWalk(GamePanel):
    game_id = "grail"
    follows = (*ATTACK_RULINGS, "turn_rounding", "allies_count", "no_limit")
    has_caveat = True
    stage = traitlets.Int(_ALLIED, min=_ALLIED, max=_APART).tag(control=True)
    victim = traitlets.Enum(_VICTIMS, _VICTIMS[1]).tag(control=True)
    attack_dice = traitlets.Int(10).tag(control=True)
    defense_dice = traitlets.Int(8).tag(control=True)

    def render(self) -> Child:
        scene = Example(bridge(self.rulings)).initiative([14, 15, 4])
        dice = [within_dice(total, self.rulings) for total in (self.attack_dice, self.defense_dice)]
        before = board(scene.state, (), _BETRAYER)
        if self.stage >= _DECLARED:
            scene.events.clear()
            scene.betray(_BETRAYER, self.victim, dice)
        if self.stage == _APART:
            scene.initiative([9, 4, 15])
        after = board(scene.state, (), None if self.stage == _APART else _BETRAYER)
        name = tag("b", scene.encounter.combatants[_BETRAYER].name)
        return [
            heading(_("A betrayal, step by step")),
            self._stages(),
            verdict(rich(str(_STAGES[self.stage][1]), name=name)),
            before if self.stage < _AMBUSH else after,
            self.stage == _AMBUSH and self._ambush(scene, dice),
            narrate(scene, *_EVENTS[self.stage]),
            self._onward(),
        ]

    def _stages(self) -> Child:
        stages = (
            button(
                [f"{stage + 1}. ", title],
                act("set_control", "stage", stage),
                aria_pressed=stage == self.stage,
            )
            for stage, (title, _text) in enumerate(_STAGES)
        )
        return tag(".tf-grail-stages", stages, role="group", aria_label=_("Stages"), data_arrows=True)

    def _ambush(self, scene: Scene, dice: list[int]) -> Child:
        encounter = scene.encounter
        names = {victim: encounter.combatants[victim].name for victim in _VICTIMS}
        return [
            controls(
                segmented(_("Target"), self.victim, names, setting("victim")),
                dice_slider(encounter, _BETRAYER, dice[0], "attack_dice"),
                dice_slider(encounter, self.victim, dice[1], "defense_dice"),
            ),
            attack_figures(ambush_odds(encounter, _BETRAYER, self.victim)),
        ]

    def _onward(self) -> Child:
        is_last = self.stage == _APART
        does = act("set_control", "stage", _ALLIED if is_last else self.stage + 1)
        label = _("Start over") if is_last else _("Go on")
        return tag(".tf-controls", button(label, does, primary=True), data_key="onward")
