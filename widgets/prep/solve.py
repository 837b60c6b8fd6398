"""Solve: what an attacker needs, what +1 is worth, and the closed form behind both."""

from __future__ import annotations

from fractions import Fraction
from functools import lru_cache

from threefronts.rules.core.kinds import Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.language import Catalog
from threefronts.rules.prep.solve import Need, needed, plus_one
from threefronts.widgets.kit.controls import button, data_table, slider, verdict
from threefronts.widgets.kit.markup import Child, join, percent, rich, tag
from threefronts.widgets.kit.panel import act, action
from threefronts.widgets.prep.bench import Bench
from threefronts.widgets.prep.pieces import section
from threefronts.widgets.rulebook import page_href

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
    def toggle_closed_form(self) -> None:
        self.shows_closed_form = not self.shows_closed_form

    def render_solve(self, attack: Attack) -> Child:
        who, whom = (self.encounter.who(one.name) for one in attack[:2])
        need = _needed(self.encounter, who, whom, attack.type, Fraction(self.wanted, 100))
        gains = [
            [
                _("{name}: {stat}", name=gain.name, stat=gain.label),
                _signed(100 * gain.chance, 1),
                _signed(gain.mean_damage, 2),
            ]
            for gain in _plus_one(self.encounter, who, whom, attack.type)
        ]
        header = ["", _("Chance to hurt, in percentage points"), _("Mean damage")]
        chapter = tag("a", _("Follow the derivation"), href=page_href(self.game_id, "odds"))
        toggle = button(
            _("Closed form"),
            act("toggle_closed_form"),
            aria_expanded=self.shows_closed_form,
            class_="tf-prep-opener",
        )
        return [
            section(
                _("What does it need?"),
                slider(_("Wanted chance to hurt"), self.wanted, 1, 100, act("want"), shown=f"{self.wanted}%"),
                self._answer(attack, who, need),
            ),
            gains and section(_("What is +1 worth?"), data_table(_("What is +1 worth?"), header, gains)),
            tag(".tf-prep-buttons", toggle, chapter),
            self.shows_closed_form and tag(".tf-stack", self._closed_form(who, whom, attack.type)),
        ]

    def _answer(self, attack: Attack, who: int, need: Need) -> Child:
        facts: dict[str, Child] = {
            "name": attack.attacker.name,
            "stat": need.label,
            "chance": percent(need.chance, 1),
        }
        if need.value is None:
            sentence = _("No value of {stat} is enough. The best that {name} can get is {chance}.", **facts)
            return verdict(sentence, tone="bad")
        answer = rich(
            _("{name} needs {stat} {value}, which gives {chance}. It is {now} now."),
            value=tag("b", need.value),
            now=need.now,
            **facts,
        )
        change = _("Set {stat} to {value}", stat=need.label, value=need.value)
        apply = need.value != need.now and button(change, act("set_key", who, need.key, need.value))
        return verdict(tag(".tf-prep-notice", tag("p", answer), apply), tone="accent")

    def _closed_form(self, who: int, whom: int, attack_type: str) -> Child:
        key = (who, whom, attack_type)
        if key not in self._closed_forms:
            self._closed_forms[key] = join(self.guide.closed_form(self.encounter, *key))
        return self._closed_forms[key]


def _signed(number: Fraction, digits: int) -> str:
    return f"{float(number):+.{digits}f}".replace("-", "−")
