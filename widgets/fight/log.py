"""The fight's log, a window of steps at a time, so that a long fight draws as fast as a short one."""

from __future__ import annotations

from collections.abc import Collection

from markupsafe import Markup

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.table import Event
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, join, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.narration import log_items

_ = Catalog(__name__)

STEPS_SHOWN = 8


class LogWindow:
    """Its buttons call the action `turn_log(pages)`."""

    def __init__(self) -> None:
        self._pages_back = 0
        self._reads_on = False
        self._encounter: AnyEncounter | None = None
        self._told: dict[tuple[int, frozenset[int]], tuple[list[Event], Markup]] = {}

    def follow(self) -> None:
        self._pages_back, self._reads_on = 0, False

    def turn(self, fight: Fight, pages: int) -> None:
        self._pages_back = min(max(self._pages_back - pages, 0), fight.step // STEPS_SHOWN)
        self._reads_on = pages > 0

    def render(self, fight: Fight, sees: Collection[int]) -> Child:
        last = fight.step - self._pages_back * STEPS_SHOWN
        first = max(last - STEPS_SHOWN + 1, 0)
        steps = self._tell(fight, first, last, frozenset(sees))
        lists = [
            tag("ol.tf-log", items, data_key=f"step-{number}") for number, items in steps.items() if items
        ]
        log = tag("div", lists, role="log", aria_label=_("What has happened"), data_key="log")
        return tag(
            ".tf-fight-log",
            first > 0 and _turn_button(_("Earlier steps"), -1),
            not lists
            and first == 0
            and tag("p.tf-fight-blank", _("Each step will be told here, with its rule.")),
            log,
            self._pages_back > 0 and _turn_button(_("Later steps"), 1),
            role="group",
            aria_label=_("The log"),
            tabindex=0,
            data_follow=None if self._reads_on else f"{fight.cursor}-{fight.step}",
            # A new element forgets where the old one was scrolled to.
            data_key=f"page-{self._pages_back}-{self._reads_on}",
        )

    def _tell(self, fight: Fight, first: int, last: int, sees: frozenset[int]) -> dict[int, Markup]:
        before, self._told = self._told if fight.encounter is self._encounter else {}, {}
        self._encounter = fight.encounter
        for number, events in fight.steps(first, last):
            told = before.get((number, sees))
            if told is None or told[0] != events:
                told = events, join(log_items(events, fight.encounter, sees))
            self._told[number, sees] = told
        return {number: items for (number, _sees), (_events, items) in self._told.items()}


def _turn_button(label: str, pages: int) -> Child:
    does = act("turn_log", pages)
    return tag("button.tf-fight-turn", label, type="button", data_act=does, data_key=f"turn{pages}")
