"""A skill tried out in the open encounter: a worked example, and then what it is worth."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import read_record
from threefronts.rules.core.quick_table import TacticsChoice
from threefronts.rules.core.registry import game_of
from threefronts.rules.language import Catalog
from threefronts.rules.prep.showcase import FIGHTS_SEARCHED, Showcase, search
from threefronts.rules.prep.worth import Change, Worth
from threefronts.widgets.kit.controls import button
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import act
from threefronts.widgets.narration import log_items
from threefronts.widgets.prep import draft
from threefronts.widgets.prep.pieces import progress, section
from threefronts.widgets.prep.skill_picker import is_status

_ = Catalog(__name__)

FIGHTS = 500
MOST_FIGHTS = 32_000


def compared(encounter: AnyEncounter, skill: Any, stand_in: int) -> tuple[AnyEncounter, AnyEncounter]:
    """Without the skill, and with it. If nobody has it, `stand_in` does. A status loses only its effects."""
    if is_status(skill):
        keys = {name: getattr(skill, name) for name in ("name", "is_status", "tags", "lasts", "until")}
        idle = read_record(type(skill), keys)
        skills = tuple(idle if each == skill else each for each in encounter.own_skills)
        return replace(encounter, own_skills=skills), encounter
    if not draft.holders(encounter, skill):
        return encounter, draft.with_held(encounter, stand_in, "", skill.name)
    bare = draft.without_skill(encounter, encounter.own_skills.index(skill))
    return replace(encounter, combatants=bare.combatants), encounter


class Trial:
    def __init__(self, encounter: AnyEncounter, skill: Any, stand_in: int, tactics: TacticsChoice) -> None:
        self._pair, self._tactics = compared(encounter, skill, stand_in), tactics
        for each in self._pair:
            game_of(each).check_whole(each)
        with_it = self._pair[1]
        held = draft.holders(with_it, skill).values()
        self._names = {skill.name, *held, *(with_it.skill(name).name for name in held)}
        self.worth = Worth(*self._pair, FIGHTS, tactics)
        self.showcase: Showcase | None = None
        self._search: Iterator[Showcase | None] | None = None
        self._passages: Child = None
        self._slices = 0
        self.find_another()

    @property
    def done(self) -> bool:
        return not self._search and self.worth.done

    def find_another(self) -> None:
        seed = self.showcase.seed + 1 if self.showcase else 0
        self._search = search(*self._pair, self._names, self._tactics, seed)

    def play_more(self) -> None:
        self.worth.fights = min(self.worth.fights * 4, MOST_FIGHTS)

    def advance(self) -> None:
        """The two take turns, so that a long search does not hold up the figures."""
        self._slices += 1
        if not self._search or (not self._slices % 4 and not self.worth.done):
            self.worth.advance()
        elif (found := next(self._search, False)) is not None:
            self._search = None
            if isinstance(found, Showcase):
                everyone = range(len(found.encounter.combatants))
                told = (log_items(events, found.encounter, everyone) for events in found.passages)
                self.showcase, self._passages = found, [tag("ol.tf-log", items) for items in told if items]

    def render_example(self) -> Child:
        if self.showcase:
            content = [self._passages, tag("div", button(_("Another example"), act("another_example")))]
        elif self._search:
            content = [tag("p.tf-hint", _("Playing a fight…"))]
        else:
            never = _(
                "It never came up in {count} fights. Its moment or its condition may not come about here, "
                "or the tactics may have had better things to do.",
                count=FIGHTS_SEARCHED,
            )
            content = [tag("p", never)]
        return section(_("In a fight"), tag(".tf-skill-example", content))

    def render_worth(self, caveat: Child) -> Child:
        worth, encounter = self.worth, self._pair[1]
        changes = {
            _("The players win"): worth.wins,
            _("HP that the players lose"): worth.hp_lost,
            _("HP that the opponents lose"): worth.foes_hp_lost,
        }
        if game_of(encounter).on_the_clock(encounter):
            del changes[_("The players win")]
        head = tag(
            "tr", tag("td"), (tag("th", h, scope="col") for h in (_("Without"), _("With"), _("Change")))
        )
        rows = (self._row(label, change) for label, change in changes.items())
        played = _("{count} pairs of fights", count=f"{worth.played:,}")
        can_go_on = worth.done and worth.fights < MOST_FIGHTS
        return section(
            _("What it is worth"),
            tag("table.tf-table.tf-skill-worth", tag("thead", head), tag("tbody", rows)),
            tag("p", worth.done and self._verdict(list(changes.values())), role="status"),
            tag(
                ".tf-prep-runner",
                progress(played, worth.played / worth.fights),
                button(_("More fights"), act("try_longer"), disabled=not can_go_on),
            ),
            caveat,
            hint=_(
                "This encounter, played both ways with the same luck. Changes are points, ± a 95% margin."
            ),
        )

    def _row(self, label: str, change: Change) -> Child:
        if not change.pairs:
            return tag("tr", tag("th", label, scope="row"), [tag("td", "…")] * 3)
        value, low, high = change.difference
        points = f"{value * 100:+.1f}".replace("-0.0", "+0.0").replace("-", "−")
        margin = tag("span.tf-hint", f" ±{max(high - value, value - low) * 100:.1f}")
        cell = tag("td", tag("b" if change.is_clear else "span", points), margin)
        means = (tag("td", percent(max(0, mean), 1)) for mean in change.means)
        return tag("tr", tag("th", label, scope="row"), means, cell)

    def _verdict(self, changes: list[Change]) -> str:
        if not any(change.squares for change in changes):
            return _("Every fight ended just as it did without it.")
        worth = self.worth
        if not any(change.is_clear for change in changes):
            return _("Any difference is too small to tell from chance.")
        if not (clear := next((change for change in changes if change.is_certain), None)):
            return _("There may be a small difference. More fights would tell.")
        helps = (clear.difference.value > 0) != (clear is worth.hp_lost)
        return _("It helps the players.") if helps else _("It makes the fight harder for the players.")
