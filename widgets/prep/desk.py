"""The prep page: one encounter, and the steps from building it to taking it to the table."""

from __future__ import annotations

from threefronts.rules.core.keys import keys_of
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.widgets.game_panel import rulings_notice
from threefronts.widgets.kit.controls import button
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.balance import Balance
from threefronts.widgets.prep.build import Build
from threefronts.widgets.prep.odds import Odds
from threefronts.widgets.prep.pieces import empty
from threefronts.widgets.prep.records import labeled_value
from threefronts.widgets.prep.sources import Sources
from threefronts.widgets.prep.table import ToTheTable

_ = Catalog(__name__)

_STEPS = {
    "build": _.later("Build"),
    "odds": _.later("Odds"),
    "simulate": _.later("Simulate"),
    "balance": _.later("Balance"),
    "table": _.later("To the table"),
}


class PrepDesk(Sources, Build, Odds, Balance, ToTheTable):
    step = "build"

    @property
    def steps(self) -> dict[str, Phrase]:
        return {step: label for step, label in _STEPS.items() if step != "odds" or self.game.attacks}

    def encounter_opened(self) -> None:
        super().encounter_opened()
        self.step = "build"

    @action
    def show_step(self, step: str) -> None:
        self.step, self.browsing = step if step in self.steps else self.step, False
        self._start_if_watched()

    def assumptions_changed(self) -> None:
        super().assumptions_changed()
        self._start_if_watched()

    def _start_if_watched(self) -> None:
        if self.step == "simulate" and self.players and not (self.simulation or self.fault):
            self.simulate()

    @action
    def mend(self) -> None:
        """Go to whoever keeps the encounter from being fought."""
        self.step = "build"
        if (index := self.faulty_skill) is not None:
            self.close_editor()
            self.open_skill(index)
        elif self.fault and self.fault.who is not None:
            self.select(self.fault.who)

    @property
    def _is_trying(self) -> bool:
        return self.step == "build" and self.is_trying

    @action
    def dismiss(self) -> None:
        self.notice = None

    @action
    def tick(self) -> None:
        if self._is_trying:
            self.advance_trial()
        elif self.searching:
            self.advance_balancing()
        else:
            self.advance_simulation()

    def render(self) -> Child:
        close = button("×", act("dismiss"), aria_label=_("Dismiss"))
        notice = self.notice and tag(".tf-verdict.tf-accent", tag(".tf-prep-notice", self.notice), close)
        return [
            self._header(),
            self.shelf.overtaken_notice("open_earlier"),
            self.browsing and self.drawer(),
            self.last_file(),
            self._steps(),
            self._fault(),
            self._asks_for_players and self.players_question(),
            tag(
                ".tf-prep-step",
                self._content(),
                data_key=self.step,
                data_tick=self.simulating or self.searching or self._is_trying,
            ),
            tag(".tf-prep-news", notice, role="status", data_key="news"),
        ]

    def frame(self, content: Child) -> Child:
        rulings = self.encounter.rulings
        own = [
            name
            for name in keys_of(rulings.__class__)
            if getattr(rulings, name) != getattr(self.rulings, name)
        ]
        kept = own and tag(
            "p.tf-prep-notice",
            _(
                "This encounter overrides your rulings sheet: {rulings}.",
                rulings=comma().join(labeled_value(rulings, name) for name in own),
            ),
            button(_("Follow my sheet in everything"), act("follow_sheet")),
            data_key="own-rulings",
        )
        return [content, rulings_notice(self.game_id, rulings), kept]

    def _header(self) -> Child:
        title = tag(
            "input.tf-prep-title",
            type="text",
            value=self.encounter.title,
            placeholder=_("Untitled encounter"),
            aria_label=_("Title of the encounter"),
            autocomplete="off",
            data_act=act("retitle"),
        )
        buttons = tag(
            ".tf-prep-buttons",
            self.source_buttons(),
            button(_("Undo"), act("undo"), disabled=not self.history.earlier),
            button(_("Redo"), act("redo"), disabled=not self.history.undone),
            button(_("Play it"), act("play"), primary=True, disabled=self.fault is not None),
        )
        return tag(".tf-prep-header", title, buttons, data_key="header")

    def _steps(self) -> Child:
        working = {"simulate": self.simulating, "balance": self.searching}
        steps = (
            tag(
                "button",
                tag("i", number, aria_hidden=True, class_=working.get(step) and "tf-prep-working"),
                tag("span", label),
                type="button",
                aria_current="step" if step == self.step else None,
                data_act=act("show_step", step),
            )
            for number, (step, label) in enumerate(self.steps.items(), 1)
        )
        return tag(
            ".tf-prep-steps", steps, role="group", aria_label=_("Steps"), data_arrows=True, data_key="steps"
        )

    @property
    def _asks_for_players(self) -> bool:
        """With one group alone the players may be yet to come, so only the handout needs an answer."""
        return not self.players and len(self.encounter.groups) > (self.step != "table")

    def _fault(self) -> Child:
        # The editor says it beside the field, and must not move under the reader's hand.
        is_in_sight = self.step == "build" and self.editing is not None and self.editing == self.faulty_skill
        if not self.fault or is_in_sight:
            return None
        can_go = self.step != "build" or self.fault.who is not None or self.faulty_skill is not None
        return tag(
            ".tf-verdict.tf-warn.tf-prep-notice",
            tag("p", tag("b", _("This cannot be fought yet.")), " ", self.explain(self.fault)),
            can_go and button(_("Fix it"), act("mend")),
            role="status",
            data_key="fault",
        )

    def _content(self) -> Child:
        match self.step:
            case "build":
                return self.render_build()
            case "table":
                return self.render_table()
            case _ if self.fault:
                return empty(_("Figures appear here once the encounter can be fought."))
            case "odds":
                return self.render_odds()
            case _ if not self.players:
                return empty(_("Figures appear here once you have said who the players are."))
            case "simulate":
                return self.render_simulate()
            case _:
                return self.render_balance()
