"""A fighter as a piece for an online table. Dice bots have no deck, so the card is added by hand."""

import re

from threefronts.rules.cards.deck import RANKS
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES
from threefronts.rules.cards.roster import CardsEncounter, roster_of
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.palette import Command, Token
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def _without_the_card(formula: Formula) -> str:
    text = re.sub(r"\bcard\b", "0", formula.expression.text).replace(" ", "").removesuffix("+0")
    return re.sub(r"\w+", lambda word: f"{{{word[0]}}}" if word[0] in formula.terms else word[0], text)


def token(encounter: CardsEncounter, who: int) -> Token:
    """Its stats are as its skills always leave them."""
    one = roster_of(encounter)[who].combatant
    deck = [suit + rank for suit in "HCSD" for rank in RANKS] + ["Joker"] * encounter.rulings.jokers
    commands = [Command(f"choice[{','.join(deck)}]", _("Draw a card from a full deck"))]
    stats: dict[str, object] = {"range": one.range}
    for pair in (*ATTACKS.values(), *DEFENSES.values()):
        for suits, formula in zip(("♥♣", "♠♦"), pair, strict=True):
            stats |= {term: getattr(one, term) for term in formula.terms if term != "card"}
            if formula.expression.signs.get("card") == 1:
                comment = _("{suits} {formula}: add the card", suits=suits, formula=formula.label)
                commands.append(Command(f"c({_without_the_card(formula)})", comment))
    place = _("Row {row}, lane {lane}", row=one.row, lane=one.lane)
    return Token(one.name, 0, {_("HP"): one.max_hp}, stats, commands, place)
