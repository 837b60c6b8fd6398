"""The attack bench: two cards, the formulas that their suits pick, and the odds behind them."""

from random import Random

from threefronts.rules.cards.clash import Total, attack_with, defense_formula, defense_with, suit_formula
from threefronts.rules.cards.deck import IS_FACE, JOKER, RANKS, SUIT, UNSEEN, card, full_deck
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES, TERMS, damage
from threefronts.rules.cards.odds import damage_odds
from threefronts.rules.cards.roster import Fighter, roster_of
from threefronts.rules.cards.vocabulary import ATTACK_TYPES
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.kinds import OneOf, Whole
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.chapters.panel import CardsPanel
from threefronts.widgets.cards.playing_cards import pair_chips, playing_card, suit_options
from threefronts.widgets.kit.charts import damage_chart
from threefronts.widgets.kit.controls import (
    button,
    columns,
    controls,
    figures,
    fold_out,
    heading,
    segmented,
    select,
    slider,
    verdict,
)
from threefronts.widgets.kit.markup import Child, percent, tag
from threefronts.widgets.kit.panel import act, action

_ = Catalog(__name__)

_STAT = Whole(0, 15)
_ROLE = Whole(0, 1)
"""0 is the attacker and 1 the defender."""


class AttackBench(CardsPanel):
    follows = ("card_values", "jokers", "defense_joker")

    def begin(self) -> None:
        self.pair = [self.encounter.who("Aki"), self.encounter.who("Ogre")]
        self.cards = [card("8♥"), card("5♦")]
        self.type = "physical"

    @action
    def draw(self) -> None:
        self.cards = Random().sample(full_deck(self.encounter.rulings.jokers), 2)

    @action
    def set_type(self, attack_type: str) -> None:
        self.type = OneOf(ATTACK_TYPES).read(attack_type)

    @action
    def set_fighter(self, role: int, who: int) -> None:
        role, fighter = _ROLE.read(role), roster_of(self.encounter)[self.someone(who)]
        if self.pair[1 - role] not in fighter.foes:
            self.pair[1 - role] = self.pair[role]
        self.pair[role] = fighter.who

    @action
    def set_suit(self, role: int, suit: int) -> None:
        suit = Whole(0, 4 if self.encounter.rulings.jokers else 3).read(suit)
        self._lay(_ROLE.read(role), JOKER if suit == SUIT[JOKER] else suit * 13 + self.cards[role] % 13)

    @action
    def set_rank(self, role: int, rank: int) -> None:
        self._lay(_ROLE.read(role), SUIT[self.cards[role]] % 4 * 13 + Whole(1, 13).read(rank) - 1)

    @action
    def set_stat(self, role: int, term: str, value: int) -> None:
        self.encounter = self.encounter.with_combatant(
            self.pair[_ROLE.read(role)], **{term: _STAT.read(value)}
        )

    def _lay(self, role: int, laid: int) -> None:
        self.cards[role] = laid
        if laid == self.cards[1 - role] < JOKER:
            # There is one of each card, so the other takes the suit that picks the same formula.
            self.cards[1 - role] = (SUIT[laid] ^ 1) * 13 + laid % 13

    def render(self) -> Child:
        attacker, defender = (roster_of(self.encounter)[who] for who in self.pair)
        first, second = self.cards
        attack = defense = dealt = None
        if first < JOKER:
            attack = attack_with(attacker, self.type, first, IS_FACE[second])
            defense = defense_with(defender, self.type, second, IS_FACE[first])
            dealt = damage.worked(attack.result, defense.result)
        odds = damage_odds(attacker, defender, self.type)
        return [
            heading(
                _("Attack and defense"),
                _("Draw two cards, or set them yourself. The suit picks the formula."),
            ),
            controls(
                segmented(_("Attack type"), self.type, ATTACK_TYPES, act("set_type")),
                button(_("Draw two cards"), act("draw"), primary=True),
            ),
            tag(".tf-cards-bench", self._side(0, attacker, attack), self._side(1, defender, defense)),
            self._outcome(dealt),
            tag("div", damage_chart(odds, marked=dealt.result if dealt else 0, lethal=defender.max_hp)),
            figures(
                (_("Chance to hurt"), percent(odds.at_least(1))),
                (_("Average damage"), f"{float(odds.mean):.1f}"),
                (_("Knockout in one hit"), percent(odds.at_least(defender.max_hp))),
            ),
            fold_out(
                _("Change the stats"), columns(self._stats(0, attacker), self._stats(1, defender)), open=True
            ),
        ]

    def _formulas(self, role: int) -> tuple[Formula, Formula]:
        return (DEFENSES if role else ATTACKS)[self.type]

    def _side(self, role: int, fighter: Fighter, total: Total | None) -> Child:
        laid, rulings = self.cards[role], self.encounter.rulings
        picked = total and (
            defense_formula(fighter, self.type, laid) if role else suit_formula("attack", self.type, laid)
        )
        choices = (
            tag("li", tag("span", pair_chips(pair)), formula.label, aria_current=formula is picked or None)
            for pair, formula in enumerate(self._formulas(role))
        )
        title, suit, rank = (
            (_("Defender"), _("Defense suit"), _("Defense card"))
            if role
            else (_("Attacker"), _("Attack suit"), _("Attack card"))
        )
        everyone = self.names(range(len(self.encounter.combatants)))
        rank_text = RANKS[laid % 13] if laid < JOKER else "–"
        return tag(
            ".tf-cards-bench-side",
            tag(
                ".tf-cards-bench-top",
                playing_card(UNSEEN if role and not total else laid, large=True),
                tag(
                    ".tf-stack",
                    select(title, fighter.who, everyone, act("set_fighter", role)),
                    tag("ul.tf-cards-fork", choices),
                ),
            ),
            controls(
                segmented(suit, SUIT[laid], suit_options(rulings.jokers > 0), act("set_suit", role)),
                slider(rank, laid % 13 + 1, 1, 13, act("set_rank", role), shown=rank_text),
            ),
            tag(".tf-working", self._working(role, total)),
            class_=f"tf-{fighter.combatant.side}",
        )

    def _working(self, role: int, total: Total | None) -> Child:
        if not total:
            return tag("p", _("No defense is needed.") if role else _("A joker is a fumble."))
        return total.sums or tag("p", _("A joker is a fumble: the defense is 0."))

    def _outcome(self, dealt: Worked | None) -> Child:
        if not dealt:
            return verdict(_("The attack misses."), tone="bad")
        return verdict(dealt, tone="good" if dealt.result else "plain")

    def _stats(self, role: int, fighter: Fighter) -> Child:
        terms = [term for formula in self._formulas(role) for term in formula.terms if term != "card"]
        one = fighter.combatant
        sliders = (
            slider(TERMS[term], getattr(one, term), _STAT.low, _STAT.high, act("set_stat", role, term))
            for term in terms
        )
        return [tag("b", one.name), tag(".tf-controls", sliders, role="group", aria_label=one.name)]
