"""One pair's chance to hurt, counted suit by suit."""

from fractions import Fraction

import sympy
from markupsafe import Markup

from threefronts.rules.cards.closed_form import counted_chance, rule_of_thumb
from threefronts.rules.cards.deck import JOKER, PAIR
from threefronts.rules.cards.fighter import CardsEncounter, fighters_of
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES
from threefronts.rules.cards.odds import edges_and_gaps
from threefronts.rules.core.formula import Expr
from threefronts.rules.core.mathml import mathml
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.playing_cards import card_chip, pair_chips
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, percent, signed, tag

_ = Catalog(__name__)


def _typeset(expr: Expr, order: str | None = None) -> Markup:
    return tag(".tf-scroll", Markup(mathml(expr, order)), tabindex=0)


def chance_to_hurt(encounter: CardsEncounter, attacker: int, target: int, attack_type: str) -> Markup:
    fighters = fighters_of(encounter)
    rows: list[list[Child]] = []
    wins, edges = [], []
    for first, second, edge, gaps in edges_and_gaps(fighters[attacker], fighters[target], attack_type):
        if edge is None:
            continue
        wins.append(sum(weight for gap, weight in gaps.items() if edge + gap > 0))
        defense: Child = card_chip(JOKER)
        if second != JOKER:
            edges.append(edge)
            defense = [pair_chips(PAIR[second]), " ", DEFENSES[attack_type][PAIR[second]].label]
        attack: Child = [pair_chips(PAIR[first]), " ", ATTACKS[attack_type][PAIR[first]].label]
        rows.append([attack, defense, signed(edge), f"{wins[-1]} / {sum(gaps.values())}"])
    counted = counted_chance(wins, JOKER + encounter.rulings.jokers)
    exact, mean = counted.doit(), sympy.Rational(sum(edges), len(edges))
    form, estimate = rule_of_thumb(mean)
    header = [_("Attack"), _("Defense"), _("Edge"), _("Pairs of cards that hurt")]
    thumb = _(
        "As a rule of thumb, with cards from 1 to 13 and no jokers, the mean edge e = {edge} gives {chance}:",
        edge=f"{float(mean):g}".replace("-", "−"),
        chance=percent(float(estimate), 1),
    )
    return tag(
        ".tf-stack",
        tag("p", _("The edge is the attack minus the defense before either card is added.")),
        data_table(_("Pairs of cards that hurt"), header, rows),
        tag(
            "p",
            _(
                "Out of all the ways to turn two cards, that is {chance}:",
                chance=percent(Fraction(exact.p, exact.q), 1),
            ),
        ),
        _typeset(sympy.Eq(counted, exact, evaluate=False), "none"),
        [tag("p", thumb), _typeset(form)] if abs(mean) <= 13 else None,
    )
