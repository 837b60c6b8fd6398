"""A board that lists what a character may do now and, for all that it may not, the rule why."""

from collections import defaultdict
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.table import Refusal
from threefronts.rules.grail.moves import Action, Betray, ChangeRow, Flee, Support, TrooperAttack
from threefronts.rules.grail.reach import candidates, targets, victims
from threefronts.rules.grail.refusals import action_refusal, cover_refusal
from threefronts.rules.grail.scene import Scene
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.game_panel import GamePanel
from threefronts.widgets.grail.board import field
from threefronts.widgets.grail.cast import ATTACK_RULINGS, Example, bridge
from threefronts.widgets.grail.prompts import action_slot, move_name, technique_name
from threefronts.widgets.kit.controls import button, columns, controls, heading
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.narration import narrate, why_not

_ = Catalog(__name__)

_ROLLS = 100
"""More than any action needs, however often a chase is tied."""

Barred = defaultdict[tuple[str, ...], list[str]]
"""The titles of refused actions, by their reasons, so that each reason is given once."""


class Choice(NamedTuple):
    label: str
    move: Action
    targets: tuple[int, ...] = ()
    refusal: Refusal | None = None


class FactionBoard(GamePanel):
    game_id = "grail"
    follows = ("support_adds_to", "cover_from_rear", *ATTACK_RULINGS)
    has_caveat = True

    def __init__(self) -> None:
        self.who = 0
        self.scene: Scene | None = None
        super().__init__()

    @property
    def current(self) -> Scene:
        if self.scene is None:
            self.scene = Example(bridge(self.rulings))
        return self.scene

    def rulings_changed(self) -> None:
        self.start_over()

    @action
    def start_over(self) -> None:
        self.scene = None

    @action
    def new_turn(self) -> None:
        self.current.refresh()
        self.current.events.clear()

    @action
    def select(self, who: int) -> None:
        self.who = Whole(0, len(self.current.encounter.combatants) - 1).read(who)

    @action
    def do(self, move: list[object], aimed: list[int]) -> None:
        for _title, choices in self._options():
            for choice in choices:
                if (list(choice.move.words), list(choice.targets)) == (move, aimed) and not choice.refusal:
                    self.current.events.clear()
                    self.current.act(self.who, choice.move, choice.targets, self._rolls())
                    return

    def _rolls(self) -> list[int]:
        random = Random()
        return [sum(random.randint(1, sides) for sides in self.rulings.dice.sides) for _roll in range(_ROLLS)]

    def render(self) -> Child:
        scene = self.current
        name = tag("b", scene.encounter.combatants[self.who].name)
        allowed: list[Child] = []
        barred: Barred = defaultdict(list)
        for title, choices in self._options():
            legal = [choice for choice in choices if not choice.refusal]
            buttons = [self._button(title, choice) for choice in legal]
            if legal:
                allowed.append(self._item("good", "✓", title, controls(buttons)))
            if refused := [choice.refusal for choice in choices if choice.refusal]:
                barred[self._reasons(refused)].append(title)
        self._add_covering(allowed, barred)
        refusals = list(map(self._refused, barred.values(), barred))
        return [
            heading(
                _("What may they do?"),
                _("Pick a character, act, and see what changes. Here, factions may go in any order."),
            ),
            field(scene.state, self.who, select=True),
            tag("div", narrate(scene), aria_live="polite", data_key="log"),
            columns(
                self._list(rich(_("{name} may"), name=name), allowed),
                self._list(rich(_("{name} may not"), name=name), refusals),
            ),
            controls(
                button(_("Make everyone fresh"), act("new_turn"), data_focus=True),
                button(_("Start over"), act("start_over")),
            ),
        ]

    def _options(self) -> Iterator[tuple[str, list[Choice]]]:
        state, who = self.current.state, self.who
        names = [combatant.name for combatant in state.encounter.combatants]

        def choice(label: str, move: Action, *aimed: int) -> Choice:
            return Choice(label, move, aimed, self.current.refusal(who, move, aimed))

        for technique in state.roster.techniques[who].values():
            move = technique.at()
            if isinstance(move, TrooperAttack):
                groups = [targets(state, who).get(technique, ())[: technique.skill.targets]]
            else:
                groups = [(target,) for target in candidates(state.lineup, who, technique)]
            aims = [choice(comma().join(names[t] for t in group), move, *group) for group in groups]
            yield technique_name(state.encounter, move), self._unless_barred(move, aims)
        allies = [choice(names[ally], Support(ally)) for ally in state.allies(who) if ally != who]
        yield _("Support"), self._unless_barred(Support(), allies)
        steps = ChangeRow("sub"), ChangeRow("main")
        yield move_name(state, who), [choice(action_slot(step.action), step) for step in steps]
        yield _("Flee"), [choice(action_slot("main"), Flee())]
        partners = [choice(names[victim], Betray(), victim) for victim in victims(state, who)]
        yield _("Betray an ally"), self._unless_barred(Betray(), partners)

    def _unless_barred(self, move: Action, choices: list[Choice]) -> list[Choice]:
        refusal = action_refusal(self.current.state, self.who, move)
        return [Choice("", move, (), refusal)] if refusal else choices

    def _add_covering(self, allowed: list[Child], barred: Barred) -> None:
        state = self.current.state
        ally = next((other for other in state.allies(self.who) if other != self.who), self.who)
        if refusal := cover_refusal(state, self.who, ally):
            barred[self._reasons([refusal])].append(_("Covering"))
        else:
            when = tag("p.tf-hint", _("Whenever an ally is about to take damage."))
            allowed.append(self._item("good", "✓", _("Covering"), when))

    def _button(self, title: str, choice: Choice) -> Child:
        does = act("do", choice.move.words, choice.targets)
        return button(choice.label, does, aria_label=f"{title}: {choice.label}", data_key=does)

    def _reasons(self, refusals: list[Refusal]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(why_not(refusal, self.current.encounter) for refusal in refusals))

    def _refused(self, titles: list[str], reasons: tuple[str, ...]) -> Child:
        return self._item("bad", "✗", " · ".join(titles), [tag("p.tf-hint", reason) for reason in reasons])

    def _item(self, tone: str, mark: str, title: str, detail: Child) -> Child:
        return tag("li", tag("span", mark, aria_hidden=True), tag("b", title), detail, class_=f"tf-{tone}")

    def _list(self, title: Child, items: list[Child]) -> Child:
        listed = tag("ul.tf-grail-options", items) if items else tag("p.tf-hint", _("Nothing."))
        return [tag("p.tf-title", title), listed]
