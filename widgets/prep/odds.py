"""Odds: everyone against everyone as a heat map, and one attack looked at closely."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from fractions import Fraction
from itertools import groupby
from typing import Any, NamedTuple

from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.odds_table import OddsTable, odds_table, omission
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.rules.prep.solve import opening, reaching_nobody
from threefronts.widgets.kit.charts import damage_chart
from threefronts.widgets.kit.controls import chip, controls, figures, segmented, select, verdict
from threefronts.widgets.kit.markup import Child, percent, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.pieces import empty, halves, section
from threefronts.widgets.prep.solve import Solve

_ = Catalog(__name__)

_MOST_CELLS = 300
_MOST_NAMED = 4


class Measure(NamedTuple):
    label: Phrase
    value: Callable[[Attack], Any]
    text: Callable[[Any], str]
    heat: Callable[[Any, Attack], Fraction | float]
    """From 0 to 1; hotter is worse for the target."""


MEASURES = {
    "reach": Measure(
        _.later("Reach"),
        lambda attack: attack.in_reach,
        lambda reaches: _("Yes") if reaches else _("No"),
        lambda reaches, attack: 0.6 * reaches,
    ),
    "hurt": Measure(
        _.later("Chance to hurt"),
        lambda attack: attack.chance_to_hurt,
        percent,
        lambda chance, attack: chance,
    ),
    "mean": Measure(
        _.later("Mean damage"),
        lambda attack: attack.damage.mean,
        lambda mean: f"{float(mean):.1f}",
        lambda mean, attack: min(2 * mean / attack.target_hp, 1),
    ),
    "knockout": Measure(
        _.later("One-hit knockout"),
        lambda attack: attack.knockout_chance,
        percent,
        lambda chance, attack: chance,
    ),
    "attacks": Measure(
        _.later("Attacks to drop"),
        lambda attack: attack.attacks_to_drop,
        lambda attacks: "∞" if attacks is None else f"{attacks:.1f}" if attacks < 100 else ">99",
        lambda attacks, attack: 0 if attacks is None else min(2 / attacks, 1),
    ),
}


class Odds(Solve):
    measure = "hurt"
    _attack_type = ""
    _pair = ("", "")
    _page = 0

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self._table: OddsTable | None = None
        self._values: dict[tuple[str, str, str, str], Any] = {}

    @property
    def attack_type(self) -> str:
        return self._attack_type or next(iter(self.game.attack_types))

    @action
    def show_measure(self, measure: str) -> None:
        self.measure = measure if measure in MEASURES else self.measure

    @action
    def show_type(self, attack_type: str) -> None:
        self._attack_type = attack_type if attack_type in self.game.attack_types else ""

    @action
    def show_pair(self, attacker: str, target: str) -> None:
        self._pair = (attacker, target)

    @action
    def show_page(self, page: int) -> None:
        self._page = Whole(0, 9999).read(page)

    def _value(self, attack: Attack, measure: str) -> Any:
        key = (attack.attacker.name, attack.target.name, attack.type, measure)
        if key not in self._values:
            self._values[key] = MEASURES[measure].value(attack)
        return self._values[key]

    def render_odds(self) -> Child:
        table = self._table = odds_table(self.encounter) if self._table is None else self._table
        rows = self._rows(table)
        size = max(_MOST_CELLS // max(map(len, rows), default=1), 1)
        pages = [rows[start : start + size] for start in range(0, len(rows), size)]
        page = min(self._page, len(pages) - 1)
        spans = {
            n: f"{some[0][0].attacker.name} – {some[-1][0].attacker.name}" for n, some in enumerate(pages)
        }
        choices = controls(
            len(self.game.attack_types) > 1
            and segmented(_("Attack type"), self.attack_type, self.game.attack_types, act("show_type")),
            segmented(
                _("Measure"), self.measure, {k: m.label for k, m in MEASURES.items()}, act("show_measure")
            ),
            len(pages) > 1 and select(_("Attackers"), page, spans, act("show_page")),
        )
        if not pages:
            return [choices, empty(_("Nobody here has a basic attack of this type.")), self._openings(table)]
        attacks = [attack for row in pages[page] for attack in row]
        chosen = max(attacks, key=lambda a: ((a.attacker.name, a.target.name) == self._pair, a.in_reach))
        maps = (self._heat_map(list(some), chosen) for __, some in groupby(pages[page], _attacking_team))
        hint = _("Basic attacks. Hatched ones are out of reach at the start. Pick one to see more.")
        left_out = omission(self.encounter)
        return [
            choices,
            self.caveat(),
            halves(
                [maps, tag("p.tf-hint", hint), left_out and tag("p.tf-hint", left_out)],
                self._close_up(chosen),
                self._openings(table),
            ),
        ]

    def _rows(self, table: OddsTable) -> list[list[Attack]]:
        """Each attacker's attacks of the chosen type, a team at a time."""
        rows: dict[str, dict[str, list[Attack]]] = {one.team: {} for one in self.encounter.combatants}
        for attack in table:
            if attack.type == self.attack_type:
                rows[attack.attacker.team].setdefault(attack.attacker.name, []).append(attack)
        return [row for team in rows.values() for row in team.values()]

    def _heat_map(self, rows: Sequence[Sequence[Attack]], chosen: Attack) -> Child:
        label = _("{team}: attacks", team=self.guide.name_team(_attacking_team(rows[0])))
        head = tag("tr", tag("td"), (tag("th", attack.target.name, scope="col") for attack in rows[0]))
        body = (
            tag(
                "tr",
                tag("th", self.name_chip(row[0].attacker), scope="row"),
                (tag("td", self._cell(attack, attack is chosen)) for attack in row),
            )
            for row in rows
        )
        table = tag(
            "table.tf-prep-heat", tag("thead", head), tag("tbody", body), aria_label=label, data_arrows=True
        )
        return section(label, tag(".tf-scroll", table, style=f"--targets:{len(rows[0])}"))

    def _cell(self, attack: Attack, is_chosen: bool) -> Child:
        measure, value = MEASURES[self.measure], self._value(attack, self.measure)
        names = {"attacker": attack.attacker.name, "target": attack.target.name, "value": measure.text(value)}
        return tag(
            "button",
            measure.text(value),
            type="button",
            class_=not attack.in_reach and "tf-prep-far",
            style=f"--heat:{float(measure.heat(value, attack)):.2f}",
            aria_pressed=is_chosen,
            aria_label=_("{attacker} on {target}: {value}", **names)
            if attack.in_reach
            else _("{attacker} on {target}, out of reach: {value}", **names),
            data_act=act("show_pair", attack.attacker.name, attack.target.name),
        )

    def _close_up(self, attack: Attack) -> Child:
        title = _("{attacker} attacks {target}", attacker=attack.attacker.name, target=attack.target.name)
        reach = (
            chip(_("In reach"), "good") if attack.in_reach else chip(_("Out of reach at the start"), "warn")
        )
        measured = (
            (m.label, m.text(self._value(attack, name))) for name, m in MEASURES.items() if name != "reach"
        )
        chart = damage_chart(attack.damage, lethal=attack.target_hp)
        return tag(
            ".tf-prep-inspector",
            section([title, " ", reach], figures(*measured), chart),
            self.render_solve(attack),
        )

    def _openings(self, table: OddsTable) -> Child:
        everyone = self.encounter.combatants
        cut_off = reaching_nobody(table)
        stranded = comma().join(everyone[who].name for who in cut_off)

        def named(targets: Sequence[int]) -> Child:
            chips = [[comma() if n else "", self.name_chip(everyone[who])] for n, who in enumerate(targets)]
            return [chips[:_MOST_NAMED], len(chips) > _MOST_NAMED and f"{comma()}+{len(chips) - _MOST_NAMED}"]

        rows = [
            rich(str(opening(targets)), name=self.name_chip(everyone[who]), target=named(targets))
            for who, targets in self.game.opening_targets(self.encounter).items()
            if targets or who not in cut_off
        ]
        return (rows or stranded) and section(
            _("How it opens"),
            stranded
            and verdict(
                _("Can reach nobody with a basic attack at the start: {names}.", names=stranded), tone="warn"
            ),
            tag("ul.tf-prep-openings", (tag("li", row) for row in rows)),
            tag("p.tf-hint", _("These take every type of attack into account, not only the one shown.")),
        )


def _attacking_team(row: Sequence[Attack]) -> str:
    return row[0].attacker.team
