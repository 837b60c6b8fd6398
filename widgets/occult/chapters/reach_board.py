"""Front and rear: who reaches whom."""

from threefronts.rules.language import Catalog
from threefronts.rules.occult.reach import front_of, in_reach
from threefronts.rules.occult.refusals import against_moving, refusal
from threefronts.rules.occult.scene import Scene
from threefronts.rules.occult.state import OccultState
from threefronts.widgets.kit.controls import button, controls, heading, verdict
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import why_not
from threefronts.widgets.occult.board import field, piece
from threefronts.widgets.occult.chapters.panel import OccultPanel
from threefronts.widgets.occult.words import name_of, names_of

_ = Catalog(__name__)


class ReachBoard(OccultPanel):
    follows = ("promotion",)

    def __init__(self) -> None:
        self.chosen = 0
        self.edits: list[tuple[str, int]] = []
        super().__init__("broken-ward")

    def _state(self) -> OccultState:
        """The edits played again, so that they follow a change of rulings."""
        scene = Scene(self.scene)
        for verb, who in self.edits:
            if verb == "round":
                scene.initiative()
            elif verb == "knock":
                scene.correct(who, "hp", 0 if scene.state.hp[who] else self.sample.combatants[who].hp)
            elif scene.state.hp[who]:
                scene.change_row(who)
        return scene.state

    @action
    def choose(self, who: int) -> None:
        if who in range(len(self.sample.combatants)):
            self.chosen = who

    @action
    def move(self) -> None:
        state = self._state()
        if refused := refusal(against_moving(state, self.chosen), state, self.chosen):
            self.problem = why_not(refused, self.sample)
        else:
            self.edits.append(("move", self.chosen))

    @action
    def knock(self) -> None:
        self.edits.append(("knock", self.chosen))

    @action
    def next_round(self) -> None:
        self.edits.append(("round", self.chosen))

    @action
    def reset(self) -> None:
        self.edits = []

    def render(self) -> Child:
        state, chosen = self._state(), self.chosen
        is_up = state.hp[chosen] > 0
        reached = in_reach(state, chosen) if is_up else []

        def draw(who: int) -> Child:
            look, note = "", ""
            if who == chosen:
                note = _("Attacker") if is_up else ""
            elif is_up and state.hp[who] and who in state.roster.foes[chosen]:
                look, note = ("reached", _("In reach")) if who in reached else ("far", _("Too far"))
            return piece(state, who, look, note, data_act=act("choose", who), aria_pressed=who == chosen)

        name = state.roster.sheets[chosen].name
        move = _("Move {name} to the rear", name=name)
        if state.rows[chosen] == "rear":
            move = _("Move {name} to the front", name=name)
        has_gap = not all(front_of(state, side) for side in state.roster.members)
        return [
            heading(
                _("Who reaches whom?"), _("Pick anyone, on either side. Then move them or knock them out.")
            ),
            field(state, draw),
            verdict(self._conclusion(state, reached)),
            controls(
                button(move, act("move"), disabled=not is_up),
                button(
                    _("Knock {name} out", name=name) if is_up else _("Revive {name}", name=name), act("knock")
                ),
                has_gap
                and not state.over
                and button(_("Start the next round"), act("next_round"), primary=True),
                button(_("Start over"), act("reset"), disabled=not self.edits),
            ),
        ]

    def _conclusion(self, state: OccultState, reached: list[int]) -> Child:
        chosen, scene = self.chosen, state.encounter
        if not state.hp[chosen]:
            return rich(_("{name} is down."), name=name_of(scene, chosen))
        if state.over:
            return _("The other side is down, so the fight is over.")
        foes = state.standing(state.roster.foes[chosen])
        threats = [foe for foe in foes if chosen in in_reach(state, foe)]
        if not reached:
            reach = _("{name} is in the front, and the enemy front is empty.")
        elif state.rows[chosen] == "front":
            reach = _("{name} is in the front, and so reaches only the opposing front: {names}.")
        else:
            reach = _("{name} is in the rear, and so reaches both opposing rows: {names}.")
        exposure = (
            _("Can be attacked by: {names}.") if threats else _("Nobody can single them out in return.")
        )
        return [
            tag("p", rich(reach, name=name_of(scene, chosen), names=names_of(scene, reached))),
            tag("p", rich(exposure, names=names_of(scene, threats))),
        ]
