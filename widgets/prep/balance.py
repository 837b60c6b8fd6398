"""Balance: a target, what may change, and an encounter that meets it."""

from __future__ import annotations

from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.language import Catalog
from threefronts.rules.prep.balance import GOALS, Balanced, Balancing, changes_for
from threefronts.widgets.kit.controls import button, segmented, slider, switch, verdict
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.findings import headline
from threefronts.widgets.prep.pieces import empty, halves, progress, section
from threefronts.widgets.prep.simulate import Simulate
from threefronts.widgets.prep.solve import unbroken

_ = Catalog(__name__)

_GOALS = {"win_rate": _.later("Win rate"), "hp_lost": _.later("Party HP lost")}
_CHANGES = {
    "hp": _.later("The opponents' HP"),
    "attack": _.later("The opponents' attacks"),
    "numbers": _.later("The number of opponents"),
}


class Balance(Simulate):
    _goal = "win_rate"

    def __init__(self, game_id: str) -> None:
        self.targets = {"win_rate": 80, "hp_lost": 35}
        self.may_change = {"hp", "attack"}.intersection(changes_for(game_by_id(game_id)))
        super().__init__(game_id)

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self.balancing: Balancing | None = None
        self._applied = False

    @property
    def goal(self) -> str:
        return "hp_lost" if self.game.on_the_clock(self.encounter) else self._goal

    @property
    def searching(self) -> bool:
        return self.balancing is not None and not self.balancing.done

    @action
    def set_goal(self, goal: str) -> None:
        self._goal, self.balancing = goal if goal in GOALS else self._goal, None

    @action
    def set_target(self, target: int) -> None:
        self.targets[self.goal], self.balancing = Whole(1, 99).read(target), None

    @action
    def allow_change(self, what: str, allowed: bool) -> None:
        self.may_change = self.may_change | {what} if allowed else self.may_change - {what}
        self.balancing = None

    @action
    def balance(self) -> None:
        self.require_players()
        target = self.targets[self.goal] / 100
        self.balancing = Balancing(
            self.encounter, self.goal, target, self.may_change, players=self.players, tactics=self.tactics
        )
        self.simulating = self._applied = False

    def advance_balancing(self) -> None:
        if self.balancing:
            self.balancing.advance()

    @action
    def stop_balancing(self) -> None:
        self.balancing = None

    @action
    def use_balanced(self) -> None:
        if (balancing := self.balancing) and balancing.outcome:
            self.edit(balancing.outcome.encounter)
            self.balancing, self._applied = balancing, True

    def render_balance(self) -> Child:
        target = self.targets[self.goal]
        if self.game.on_the_clock(self.encounter):
            goal = tag(
                "p.tf-hint", _("A win rate can be the target once the turn limit is lifted, under Rulings.")
            )
        else:
            goal = segmented(_("Aim at"), self.goal, _GOALS, act("set_goal"))
        changes = changes_for(self.game)
        switches = (
            switch(_CHANGES[what], what in self.may_change, act("allow_change", what)) for what in changes
        )
        request = [
            section(
                _("The target"),
                goal,
                tag(
                    ".tf-stack",
                    slider(_GOALS[self.goal], target, 1, 99, act("set_target"), shown=f"{target}%"),
                ),
            ),
            section(
                _("What may change"),
                tag(".tf-prep-switches", switches) if len(changes) > 1 else tag("p", _CHANGES["hp"]),
            ),
            tag(
                "div",
                button(_("Stop"), act("stop_balancing"))
                if self.searching
                else button(_("Find a balance"), act("balance"), primary=not self.balancing),
            ),
            self.tactics_pickers(),
        ]
        return halves(request, tag(".tf-prep-inspector", self._search_so_far(), self.caveat()))

    def _search_so_far(self) -> Child:
        if not (balancing := self.balancing):
            return empty(
                _(
                    "The desk tries stronger and weaker opponents until the target is met, "
                    "then confirms it on fresh fights. Nothing changes until you accept."
                )
            )
        if balancing.outcome:
            return [self.unarmed_warning(), self._outcome(balancing.outcome)]
        trying = _("Trying version {number}", number=balancing.tried)
        return empty(
            progress(_("Confirming on fresh fights") if balancing.confirming else trying, balancing.progress)
        )

    def _outcome(self, outcome: Balanced) -> Child:
        choice: Child
        if not outcome.changes and not outcome.reached:
            choice = tag("p", _("No change brought it nearer. Allow more to change, or pick another target."))
        elif not outcome.changes:
            choice = tag("p", _("The encounter is best left as it is."))
        elif self._applied:
            choice = tag("p", _("The encounter now has these changes. Undo takes them back."), role="status")
        else:
            choice = tag("div", button(_("Use this encounter"), act("use_balanced"), primary=True))
        changes = tag("ul.tf-prep-changes", (tag("li", unbroken(change)) for change in outcome.changes))
        return [
            verdict(outcome.verdict, tone="good" if outcome.reached else "bad"),
            outcome.changes and section(_("What changes"), changes),
            choice,
            section(_("How it then goes"), headline(outcome.results, self.players)),
        ]
