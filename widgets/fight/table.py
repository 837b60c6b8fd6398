"""The fight table: any encounter, played on the engine or tracked from a real table."""

from __future__ import annotations

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.players import assumption
from threefronts.rules.files.load import SUFFIXES, read_encounter
from threefronts.rules.files.report import Report
from threefronts.rules.files.saved_fight import MAX_BYTES, write_fight
from threefronts.rules.language import Catalog
from threefronts.rules.retelling import retold
from threefronts.rules.samples import sample
from threefronts.widgets.fight import drawers
from threefronts.widgets.fight.asking import on_offer, stop_asking
from threefronts.widgets.fight.card.actions import StageWithCard
from threefronts.widgets.fight.handoff import first_seats, handoff_key
from threefronts.widgets.fight.shelf import Copy
from threefronts.widgets.fight.stage import restarted
from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.controls import button, controls, file_button, load_report, uploaded
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

_DRAWERS = {
    "fights": _.later("Fights"),
    "players": _.later("Players"),
    "real-table": _.later("Real table"),
}
_TRACKED = {"chance": {"roll", "draw"}, "figures": {"entered"}}


class FightTable(StageWithCard):
    """It opens on the reader's last fight, else on a sample."""

    def __init__(self, game_id: str) -> None:
        self.drawer: str | None = None
        self.is_greeted = False
        opening = Fight(sample(game_id, guide_for(game_id).default_sample))
        opening.controlled = first_seats(opening.encounter)
        super().__init__(opening, "fight", [handoff_key(game_id)])

    def show(self, fight: Fight) -> None:
        super().show(fight)
        self.report: Report | None = None
        """Of the file that this fight was loaded from. With no remarks, it goes at the first move."""

    def changed(self) -> None:
        super().changed()
        self.report = self.report if self.report and self.report.remarks else None

    def opened(self) -> None:
        self.is_greeted = True
        try:
            super().opened()
        finally:
            self._take_handoff()

    def storage_changed(self) -> None:
        super().storage_changed()
        # In JupyterLab this page may be open already when the prep desk hands a fight over.
        if self.is_greeted:
            self._take_handoff()

    def _take_handoff(self) -> None:
        if (text := self.stored.get(handoff_key(self.game_id))) is None:
            return
        self.store(handoff_key(self.game_id), None)
        fight = self.read(text)
        if not fight.has_begun and not fight.controlled:
            fight.controlled = first_seats(fight.encounter)
        self._open(fight)

    def _open(self, fight: Fight) -> None:
        """Put another fight on the table, leaving the one before on the shelf. None is shelved twice."""
        self.shelf.let_go()
        if twin := next((copy for copy in self.shelf.others() if self._is_twin(copy, fight)), None):
            self.shelf.hold(twin)
        self.show(fight)
        self.drawer = None
        self.save()
        self.follow_rulings()
        if not fight.has_begun and fight.controlled == first_seats(fight.encounter):
            self.note = self.note or assumption(fight.encounter)

    def _is_twin(self, copy: Copy, fight: Fight) -> bool:
        """Fights that have not begun are alike whatever their seeds."""
        if (copy.title, copy.facts.get("step")) != (fight.encounter.title, fight.step):
            return False
        with suppress(InputError):
            if fight.has_begun:
                return copy.text == write_fight(fight)
            kept = self.read(copy.text)
            return not kept.has_begun and kept.encounter == fight.encounter
        return False

    def is_offered(self) -> bool:
        offered = drawers.offered_encounters(self.game_id)
        return any(replace(self.fight.encounter, rulings=other.rulings) == other for other, _badge in offered)

    def _begin(self, encounter: AnyEncounter) -> None:
        fight = Fight(retold(encounter))
        fight.controlled = first_seats(encounter)
        fight.asks_always = self.fight.asks_always
        _set_typed(fight, self.fight.typed)
        self._open(fight)

    @action
    def open_drawer(self, name: str) -> None:
        self.drawer = name if name in _DRAWERS and name != self.drawer else None

    @action
    def start(self, number: int) -> None:
        offered = drawers.offered_encounters(self.game_id)
        self._begin(offered[Whole(0, len(offered) - 1).read(number)][0])

    @action
    def start_over(self) -> None:
        self._open(restarted(self.fight, self.fight.opening))

    @action
    def reopen(self, key: str) -> None:
        super().reopen(key)
        self.drawer = None

    @action
    def save_file(self) -> None:
        name = re.sub(r"\W+", "-", self.fight.encounter.title).strip("-")[:50] or self.game_id
        self.download(f"{name}.fight.json", write_fight(self.fight).encode())

    @action
    def load_file(self, name: str, content: str | None) -> None:
        data = uploaded(name, content, MAX_BYTES)
        if name.lower().endswith(".json"):
            with located(name):
                self._open(_with_fixed_rulings(self.read(data)))
        else:
            reports: list[Report] = []
            encounter = read_encounter(name, data, prefer=self.game_id, report=reports.append)
            with located(name):
                self.require_game(encounter)
            self._begin(encounter)
            self.report = reports[0]

    @action
    def dismiss_report(self) -> None:
        self.report = None

    @action
    def control(self, fighters: list[int], by_reader: bool) -> None:
        chosen = {self.fight.state.seat_of(self.fighter(who)) for who in fighters}
        controlled = self.fight.controlled
        self.fight.controlled = controlled | chosen if by_reader else controlled - chosen
        self.changed()

    @action
    def ask_always(self, is_on: bool) -> None:
        self.fight.asks_always = bool(is_on)
        self.changed()

    @action
    def ask_about(self, skill: str, tactics_use_it: bool | None) -> None:
        """None has the reader asked again."""
        fight = self.fight
        is_offered = skill in on_offer(fight)
        if tactics_use_it is None:
            fight.unasked_skills.pop(str(skill), None)
        elif is_offered or str(skill) in fight.unasked_skills:
            fight.unasked_skills[skill] = bool(tactics_use_it)
        if is_offered and fight.question and fight.is_minor(fight.question) and not fight.can_redo:
            self.settle()
        else:
            self.changed()

    @action
    def set_tactics(self, team: str, name: str) -> None:
        fight = self.fight
        chosen = fight.tactics
        if not isinstance(chosen, Mapping):
            chosen = {one.team: fight.tactics_name(who) for who, one in enumerate(fight.encounter.combatants)}
        if team in drawers.teams_of(fight.state):
            fight.tactics = {**chosen, team: name}
        self.changed()

    @action
    def track(self, what: str, is_on: bool) -> None:
        fight = self.fight
        _set_typed(fight, fight.typed | _TRACKED[what] if is_on else fight.typed - _TRACKED[what])
        if fight.question and fight.only_leads_to_dice(fight.question) and not fight.can_redo:
            fight.next()
        self.changed()

    def render(self) -> Child:
        fight, question = self.fight, self.fight.question
        can_skip = question and fight.controlled and not fight.waits_for_reader(question)
        again = button(_("Fight it again"), act("start_over"), primary=True, data_focus=True)
        return [
            tag(".tf-fight-top", self._title(), self._toolbar(), data_key="top"),
            self.drawer and tag(".tf-fight-drawer", self._drawer(), data_key=f"drawer-{self.drawer}"),
            self.report and load_report(self.report, act("dismiss_report")),
            self.stage(
                button(_("To my move"), act("play_on", True), disabled=not can_skip),
                button(_("Play to the end"), act("play_on", False), disabled=not question),
                above_question=[drawers.waiting_notice(fight), not self.view.is_open and self.lead()],
                ending=controls(again),
                card=self.card(),
                picks=act("pick_fighter"),
                below_moves=stop_asking(fight),
            ),
        ]

    def _title(self) -> Child:
        step = _("Step {number}", number=self.fight.step) if self.fight.step else None
        return tag(
            "p",
            tag("span.tf-fight-title", self.fight.encounter.title or _("Untitled")),
            " ",
            tag("span.tf-hint", step),
        )

    def _toolbar(self) -> Child:
        toggles_card = act("close_card") if self.view.is_open else act("pick_fighter", self.view.who)
        return tag(
            ".tf-fight-toolbar",
            (
                button(label, act("open_drawer", name), aria_expanded=name == self.drawer)
                for name, label in _DRAWERS.items()
            ),
            button(_("Corrections"), toggles_card, aria_expanded=self.view.is_open),
            button(_("Save"), act("save_file")),
            file_button(_("Load"), act("load_file"), accept=",".join((".json", *SUFFIXES)), limit=MAX_BYTES),
        )

    def _drawer(self) -> Child:
        if self.drawer == "fights":
            return drawers.fights_drawer(self.game_id, self.shelf)
        if self.drawer == "players":
            return drawers.players_drawer(self.fight)
        return drawers.real_table_drawer(self.fight)


def _set_typed(fight: Fight, typed: set[str]) -> None:
    """A real table hands the reader everyone's choices, and leaving it gives back their usual seats."""
    everyone = set(range(len(fight.encounter.combatants)))
    if typed and not fight.typed:
        fight.usual_seats, fight.controlled = fight.controlled, everyone
    elif fight.typed and not typed:
        # Seats that the reader has set since then stand.
        if fight.played_by_reader == everyone:
            fight.controlled = (
                first_seats(fight.encounter) if fight.usual_seats is None else fight.usual_seats
            )
        fight.usual_seats = None
    fight.typed = set(typed)


def _with_fixed_rulings(fight: Fight) -> Fight:
    """A saved fight keeps its rulings even if it has not begun."""
    return (
        fight if fight.has_begun else restarted(fight, fight.encounter.with_every_ruling_fixed(), fight.seed)
    )
