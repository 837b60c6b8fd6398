"""One pair's chance to hurt, counted suit by suit."""

from fractions import Fraction
from itertools import groupby, product

import sympy
from markupsafe import Markup

from threefronts.rules.cards.clash import suit_formula
from threefronts.rules.cards.closed_form import counted_chance, rule_of_thumb
from threefronts.rules.cards.deck import JOKER, PAIR, full_deck
from threefronts.rules.cards.edge import edge_between
from threefronts.rules.cards.odds import Side, pairs_by_damage
from threefronts.rules.cards.roster import CardsEncounter, roster_of
from threefronts.rules.core.formula import Expr
from threefronts.rules.core.mathml import mathml
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.playing_cards import card_chip, pair_chips
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, percent, signed, tag

_ = Catalog(__name__)


def _typeset(expr: Expr, order: str | None = None) -> Markup:
    return tag(".tf-scroll", Markup(mathml(expr, order)), tabindex=0)


def _picked(use: str, attack_type: str, card: int) -> Child:
    return [pair_chips(PAIR[card]), " ", suit_formula(use, attack_type, card).label]


def chance_to_hurt(encounter: CardsEncounter, attacker: int, target: int, attack_type: str) -> Markup:
    striker, defender = (roster_of(encounter)[who] for who in (attacker, target))
    deck = full_deck(encounter.rulings.jokers)
    piles = [tuple(cards) for _pair, cards in groupby(deck, key=PAIR.__getitem__)]
    rows: list[list[Child]] = []
    wins, edges = [], []
    for firsts, seconds in product(piles[:2], piles):
        pairs = pairs_by_damage(Side(striker, firsts), Side(defender, seconds), attack_type)
        edge = edge_between(striker, defender, attack_type, firsts[0], seconds[0])
        wins.append(int(pairs.at_least(1) * pairs.total))
        defense: Child = card_chip(JOKER)
        if seconds[0] < JOKER:
            edges.append(edge)
            defense = _picked("defense", attack_type, seconds[0])
        rows.append(
            [_picked("attack", attack_type, firsts[0]), defense, signed(edge), f"{wins[-1]} / {pairs.total}"]
        )
    counted = counted_chance(wins, len(deck))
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
