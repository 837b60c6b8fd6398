"""A fighter as a piece for an online table. Dice bots have no deck, so the card is added by hand."""

from threefronts.rules.cards.deck import RANKS
from threefronts.rules.cards.fighter import CardsEncounter
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES
from threefronts.rules.core.palette import Command, Token
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def token(encounter: CardsEncounter, who: int) -> Token:
    one = encounter.combatants[who]
    deck = [suit + rank for suit in "HCSD" for rank in RANKS] + ["Joker"] * encounter.rulings.jokers
    commands = [Command(f"choice[{','.join(deck)}]", _("Draw a card from a full deck"))]
    stats: dict[str, object] = {"range": one.range}
    for pair in (*ATTACKS.values(), *DEFENSES.values()):
        for suits, formula in zip(("♥♣", "♠♦"), pair, strict=True):
            terms = [term for term in formula.terms if term != "card"]
            stats |= {term: getattr(one, term) for term in terms}
            comment = _("{suits} {formula}: add the card", suits=suits, formula=formula.label)
            commands.append(Command("c(" + "+".join(f"{{{term}}}" for term in terms) + ")", comment))
    place = _("Row {row}, lane {lane}", row=one.row, lane=one.lane)
    memo = "\n".join(filter(None, [place, ", ".join(map(encounter.skill_label, one.skills))]))
    return Token(one.name, 0, {_("HP"): one.max_hp}, stats, commands, memo)
