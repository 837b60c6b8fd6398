"""Solve: what an attacker needs, what +1 is worth, and the closed form behind both."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.language import Catalog, comma
from threefronts.rules.prep.solve import Need, needed, plus_one, stat_changes
from threefronts.rules.prep.stats import as_keys
from threefronts.widgets.kit.controls import button, data_table, slider, verdict
from threefronts.widgets.kit.markup import Child, join, percent, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.bench import Bench, index_in
from threefronts.widgets.prep.pieces import section
from threefronts.widgets.rulebook import page_href, rulebook_for

_ = Catalog(__name__)

_needed = lru_cache(8)(needed)
_plus_one = lru_cache(8)(plus_one)


class Solve(Bench):
    wanted = 60
    shows_closed_form = False
    """Off until asked for, since deriving it loads sympy."""

    def encounter_changed(self) -> None:
        super().encounter_changed()
        self._closed_forms: dict[tuple[int, int, str], Child] = {}

    @action
    def want(self, chance: int) -> None:
        self.wanted = Whole(1, 100).read(chance)

    @action
    def set_stats(self, who: int, values: dict[str, int]) -> None:
        who = index_in(self.encounter.combatants, who)
        self.edit(self.encounter.with_combatant(who, **as_keys(self.encounter[who], values)))

    @action
    def toggle_closed_form(self) -> None:
        self.shows_closed_form = not self.shows_closed_form

    def render_solve(self, attack: Attack) -> Child:
        who, whom = (self.encounter.who(one.name) for one in attack[:2])
        alike: dict[tuple[str, Fraction, Fraction], list[str]] = {}
        for gain in _plus_one(self.encounter, who, whom, attack.type):
            alike.setdefault((gain.name, gain.chance, gain.mean_damage), []).append(str(gain.label))
        gains: list[list[Child]] = [
            [[name, tag(".tf-hint", comma().join(stats))], _signed(100 * chance, 1), _signed(mean, 2)]
            for (name, chance, mean), stats in alike.items()
        ]
        header = ["", _("Chance to hurt (points)"), _("Mean damage")]
        has_chapter = "odds" in rulebook_for(self.game_id).chapters
        chapter = tag("a", _("Follow the derivation"), href=page_href(self.game_id, "odds"))
        toggle = button(
            _("Closed form"),
            act("toggle_closed_form"),
            aria_expanded=self.shows_closed_form,
            class_="tf-prep-opener",
        )
        far = _.later("{name} cannot make this attack until {target} is in reach. These figures hold then.")
        return [
            not attack.in_reach
            and verdict(far(name=attack.attacker.name, target=attack.target.name), tone="warn"),
            attack.type in self.game.levers and self._need(attack, who, whom),
            gains and section(_("What is +1 worth?"), data_table(_("What is +1 worth?"), header, gains)),
            tag(".tf-prep-buttons", self.guide.closed_form and toggle, has_chapter and chapter),
            self.shows_closed_form and tag(".tf-stack", self._closed_form(who, whom, attack.type)),
        ]

    def _need(self, attack: Attack, who: int, whom: int) -> Child:
        need = _needed(self.encounter, who, whom, attack.type, Fraction(self.wanted, 100))
        return section(
            _("What does it need?"),
            slider(_("Wanted chance to hurt"), self.wanted, 1, 100, act("want"), shown=f"{self.wanted}%"),
            self._answer(attack, who, need),
        )

    def _answer(self, attack: Attack, who: int, need: Need) -> Child:
        name, chance = attack.attacker.name, percent(need.chance, 1)
        if need.value is None:
            sentence = _.later("No value of {stat} is enough. The best that {name} can get is {chance}.")
            return verdict(sentence(stat=need.label, name=name, chance=chance), tone="bad")
        if need.value == need.now:
            return verdict(
                _("{name} has just enough already: {chance}.", name=name, chance=chance), tone="accent"
            )
        changes = tag("b", unbroken(stat_changes(attack.attacker, need.values)))
        if need.is_met:
            sentence = _.later(
                "{name} has more than enough. The least that would do, for {chance}: {changes}"
            )
        else:
            sentence = _.later("The least that {name} needs, for {chance}: {changes}")
        answer = rich(str(sentence), name=name, chance=chance, changes=changes)
        apply = button(_("Apply"), act("set_stats", who, need.values))
        return verdict(tag(".tf-prep-notice", tag("p", answer), apply), tone="accent")

    def _closed_form(self, who: int, whom: int, attack_type: str) -> Child:
        key = (who, whom, attack_type)
        if self.guide.closed_form and key not in self._closed_forms:
            self._closed_forms[key] = join(self.guide.closed_form(self.encounter, *key))
        return self._closed_forms.get(key)


def _signed(number: Fraction, digits: int) -> str:
    return f"{float(number):+.{digits}f}".replace("-", "−")


def unbroken(changes: str) -> str:
    return changes.replace(" → ", "\N{NO-BREAK SPACE}→\N{NO-BREAK SPACE}")
