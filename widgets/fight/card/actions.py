"""A stage on which a fighter's card can be opened, and what its controls call."""

from collections.abc import Callable, Sequence
from typing import Any

from threefronts.rules.core.fight import Fight
from threefronts.rules.core.keys import read_record
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.record import Mark
from threefronts.rules.effects.improvising import left_to_the_gm
from threefronts.rules.files.skill_lists import skills_in
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.fight.card.frame import fighter_card
from threefronts.widgets.fight.card.latecomer import BLANK, latecomer
from threefronts.widgets.fight.card.skills import about
from threefronts.widgets.fight.card.view import HEALTH, LATECOMER, SHEET, View
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.fight.stage import FightStage
from threefronts.widgets.kit.controls import button, controls
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

Form = dict[str, str]
_MOST_MENUS = 500
_TIMES = Whole(1, 99)


class StageWithCard(FightStage):
    def show(self, fight: Fight) -> None:
        super().show(fight)
        self.view = View()
        self._leads: dict[Mark, list[str]] = {}
        """At each mark, the skills whose results are the GM's to apply."""
        self._done_here: Mark | None = None
        """Where the last thing that was done on the card left the fight."""

    def changed(self) -> None:
        self._lead_on()
        super().changed()
        self.view.who = min(self.view.who, len(self.fight.state.hp) - 1)

    @property
    def _mark(self) -> Mark:
        return self.fight.marks[self.fight.cursor]

    @property
    def to_apply(self) -> list[str]:
        return self._leads.get(self._mark, [])

    def save(self, **facts: object) -> None:
        super().save(to_apply=self.to_apply, **facts)

    def resume(self, copy: Copy) -> None:
        super().resume(copy)
        if isinstance(kept := copy.facts.get("to_apply"), list):
            known = self.fight.encounter.skill_names
            self._leads[self._mark] = [name for name in map(str, kept) if name in known]

    def fighter(self, who: object) -> int:
        return Whole(0, len(self.fight.state.hp) - 1).read(who)

    def card(self) -> Child:
        if not self.view.is_open:
            return None
        tells = self._done_here is self._mark
        return fighter_card(self.fight, self.view, self.sees, self.lead(), tells=tells)

    def lead(self) -> Child:
        """From a skill that the rules do not play to the controls that apply its result."""
        if not self.to_apply:
            return None
        encounter, wording = self.fight.encounter, wording_for(self.fight.encounter)
        told = (
            tag("div", tag("b", wording.source(n)), about(wording, encounter.skill(n))) for n in self.to_apply
        )
        return tag(
            ".tf-verdict.tf-warn.tf-card-lead",
            told,
            tag(
                "p.tf-hint", _("The result is yours to apply: pick whoever it affects, and make the change.")
            ),
            controls(
                not self.view.is_open and button(_("Apply the result"), act("pick_fighter", self.view.who)),
                button(_("Done"), act("stop_applying")),
            ),
            role="status",
            data_key="lead",
        )

    @action
    def pick_fighter(self, who: int) -> None:
        view = self.view
        view.who, view.is_open, view.summons = self.fighter(who), True, view.summons + 1
        if view.chosen.get("pane") == LATECOMER:
            view.chosen["pane"] = HEALTH

    @action
    def reveal(self, who: int) -> None:
        self._do(self.fight.reveal, who)

    @action
    def close_card(self) -> None:
        self.view.is_open = False

    @action
    def choose(self, menu: str, option: object) -> None:
        if len(self.view.chosen) > _MOST_MENUS:
            self.view.chosen.clear()
        self.view.chosen[str(menu)] = option

    @action
    def stop_applying(self) -> None:
        self._leads[self._mark] = []
        self.save()

    @action
    def answer(self, value: Any) -> None:
        if self.fight.is_improvising:
            self._do(self.fight.answer, value)
        else:
            super().answer(value)

    @action
    def settle(self) -> None:
        if self.fight.is_improvising:
            self._do(self.fight.next)
        else:
            super().settle()

    @action
    def correct(self, who: int, what: str, value: object) -> None:
        self._do(self.fight.correct, who, what, value)

    @action
    def change(self, who: int, key: str, value: object) -> None:
        if key == "skills":
            value = skills_in(str(value), self.fight.encounter.skill_names)
        self._do(self.fight.change, who, **{str(key): value})

    @action
    def deal(self, who: int, kind: str, form: Form) -> None:
        self._do(self.fight.affect, who, form.get("does", "damage"), form["amount"], tags=[kind])

    @action
    def give(self, who: int, does: str, what: str, until: str, form: Form) -> None:
        fight, lasts = self.fight, _TIMES.read(form["lasts"]) if until else 0
        if does != "status":
            self._do(fight.affect, who, does, form.get("amount"), what=what, lasts=lasts, until=until)
        elif what or not fight.game.skill_type:
            self._do(fight.give_status, who, what, lasts, until)
        else:
            status = read_record(fight.game.skill_type, {"name": form["name"], "is_status": True})
            self._do(fight.give_status, who, status, lasts, until)
            self.view.chosen["what-status"] = status.name

    @action
    def end_effect(self, who: int, number: int) -> None:
        self._do(self.fight.end_effect, who, number)

    @action
    def set_counter(self, who: int, counter: str, value: int) -> None:
        self._do(self.fight.set_counter, who, counter, value)

    @action
    def add_counter(self, who: int, form: Form) -> None:
        self._do(self.fight.set_counter, who, form["name"], form["value"])

    @action
    def set_uses(self, who: int, skill: str, left: int) -> None:
        self._do(self.fight.set_uses, who, skill, left)

    @action
    def use_skill(self, who: int, skill: str, target: int | None, times: int) -> None:
        self._do(self.fight.use_skill, who, skill, target, times)

    @action
    def remove(self, who: int) -> None:
        self._do(self.fight.remove, who)

    @action
    def bring_in(self, source: str, group: str, entering: dict[str, object], form: Form) -> None:
        self._do(self._seat, latecomer(self.fight, source, group, entering | form))
        self.pick_fighter(len(self.fight.state.hp) - 1)
        self.view.chosen["pane"] = SHEET if source == BLANK else HEALTH

    def _seat(self, combatant: Any) -> None:
        """The reader plays a latecomer if they play all the rest of its group, or else of its team."""
        fight, who = self.fight, len(self.fight.state.hp)
        fight.join(combatant)
        state = fight.state
        team = [one for one in range(who) if state.team_of(one) == state.team_of(who)] or range(who)
        group = fight.encounter.members[getattr(combatant, fight.game.group_key)][:-1]
        for seats in filter(None, (fight.controlled, fight.usual_seats)):
            seats.discard(who)
            if seats.issuperset(map(state.seat_of, group or team)):
                seats.add(who)

    def _do(self, deed: Callable[..., None], /, *arguments: object, **named: object) -> None:
        """A result may take several deeds to apply, so its lead stays."""
        unapplied = self.to_apply
        deed(*arguments, **named)
        self._lead_on(unapplied)
        self.changed()
        self._done_here = self._mark

    def _lead_on(self, unapplied: Sequence[str] = ()) -> None:
        if self._mark in self._leads:
            return
        used = left_to_the_gm(self.fight.encounter, self.fight.latest_events)
        if unapplied or used:
            self._leads[self._mark] = list(dict.fromkeys([*unapplied, *(skill for _who, skill in used)]))
        if used:
            self.view.who, self.view.chosen["pane"] = used[0][0], HEALTH
            self.view.summons += 1
