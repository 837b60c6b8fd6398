"""A combatant's chat palette."""

import re
from collections.abc import Iterator

from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.palette import BeyondBCDice, Command, Token, for_bcdice
from threefronts.rules.grail.combatant import ROLES
from threefronts.rules.grail.criticals import is_critical
from threefronts.rules.grail.formulas import flee_check
from threefronts.rules.grail.initiative import TIE_DIE
from threefronts.rules.grail.moves import UseSkill
from threefronts.rules.grail.own_rule import STAND_IN
from threefronts.rules.grail.recipe import ADDED, Recipe, book_check
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, roster_of
from threefronts.rules.grail.rulings import OWN_RULE, Rulings
from threefronts.rules.grail.strike import Strike, ambush_strike, stats_in_use, strike_of
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def token(encounter: GrailEncounter, who: int) -> Token:
    roster, rulings = roster_of(encounter), encounter.rulings
    sheet = roster.combatants[who]
    own_rule = [name for name in OWN_RULE if getattr(rulings, name) != STAND_IN]
    memo = [
        _("{role} of {faction}", role=ROLES[sheet.role], faction=sheet.faction),
        *(f"{keys_of(Rulings)[name].label} = {getattr(rulings, name)}" for name in own_rule),
    ]
    stats = {typed: roster.playbook.stat(sheet, word) for word, typed in stats_in_use(rulings).items()}
    commands = list(_Palette(encounter, who).commands())
    return Token(sheet.name, sheet.agility, {_("HP"): sheet.hp}, stats, commands, "\n".join(memo))


class _Palette:
    def __init__(self, encounter: GrailEncounter, who: int) -> None:
        self.encounter, self.who, self.roster = encounter, who, roster_of(encounter)

    def commands(self) -> Iterator[Command]:
        rulings, ambush = self.encounter.rulings, ambush_strike(self.encounter.rulings)
        physical, magic = (strike_of(rulings, BASIC_ATTACKS[kind]) for kind in ("physical", "magic"))
        yield from self._check(self.roster.initiative, _("Initiative"))
        yield Command(str(TIE_DIE).upper(), _("Initiative tie"))
        yield from self._both_checks(physical, _("Physical check"))
        yield from self._both_checks(magic, _("Magic check"))
        yield from self._check(book_check(flee_check, rulings.dice), _("Flee check"))
        yield from self._check(ambush.check, _("Ambush check"))
        yield from self._critical(physical, magic, ambush)
        yield from self._damage(physical, _("Physical damage"), _("Physical damage to add to the margin"))
        yield from self._damage(magic, _("Magic damage"), _("Magic damage to add to the margin"))
        yield from self._damage(ambush, _("Ambush damage"), _("Ambush damage to add to the margin"))
        for technique in self.roster.techniques[self.who].values():
            name = technique.move is UseSkill and self.encounter.skill_label(technique.skill.name)
            if technique.healing:
                yield Command(f"c({technique.healing})", _("{skill}: HP healed", skill=name))
            elif name and technique.skill.attack_type:
                strike = strike_of(rulings, technique)
                yield from self._check(strike.check, _("{skill}: check", skill=name), strike.modifiers)
                beyond = _("{skill}: damage to add to the margin", skill=name)
                yield from self._damage(strike, _("{skill}: damage", skill=name), beyond)

    def _both_checks(self, strike: Strike, if_one: str) -> Iterator[Command]:
        for recipe in dict.fromkeys((strike.check, strike.defense)):
            yield from self._check(
                recipe, if_one if strike.check is strike.defense else str(recipe.formula.label)
            )

    def _critical(self, *strikes: Strike) -> Iterator[Command]:
        """BCDice cannot roll again on a total, so that is a line to send by hand."""
        number = self.roster.combatants[self.who].critical or 0
        rolled = (dice for strike in strikes for dice in (*strike.check.dice, *strike.defense.dice))
        for dice in dict.fromkeys(rolled):
            if number in dice.faces and is_critical(dice, number, number):
                said = _("Critical: add this whenever a check's dice total {number}", number=number)
                yield Command(str(dice).upper(), said)

    def _check(self, recipe: Recipe, comment: str, modifiers: int = 0) -> Iterator[Command]:
        try:
            yield Command(self._written(recipe, modifiers), comment)
        except BeyondBCDice:
            for dice in recipe.dice:
                yield Command(str(dice).upper(), _("{check}: dice only, see the memo", check=comment))

    def _damage(self, strike: Strike, whole: str, beyond_margin: str) -> Iterator[Command]:
        """All that the attacker can work out alone, if the rest is only added or taken away."""
        recipe, formula = strike.damage, strike.damage.formula
        used = set(re.findall(r"\w+", formula.expression.text))
        unknown = [term for term in formula.terms if term in used and term not in self._known(recipe, 0)]
        signs = formula.expression.signs
        if not signs.keys() >= set(unknown):
            yield from (
                Command(str(dice).upper(), _("{check}: dice only, see the memo", check=whole))
                for dice in recipe.dice
            )
            return
        rest = " ".join(f"{'+' if signs[term] > 0 else '−'} {formula.terms[term]}" for term in unknown)
        comment = (
            beyond_margin if unknown == ["margin"] and signs["margin"] > 0 else f"{whole} {rest}".strip()
        )
        yield from (each for each in self._check(recipe, comment, strike.extra) if each.roll != "c(0)")

    def _known(self, recipe: Recipe, added: int) -> dict[str, str]:
        """What BCDice is given for each term that it can be."""
        spelled = stats_in_use(self.encounter.rulings)
        terms = [*recipe.formula.terms][-len(recipe.dice) - len(recipe.names) :]
        texts = [
            *(str(dice).upper() for dice in recipe.dice),
            *(
                str(added) if n is ADDED else "" if n.role == "target" else f"{{{spelled[n.word]}}}"
                for n in recipe.names
            ),
        ]
        return {term: text for term, text in zip(terms, texts, strict=True) if text}

    def _written(self, recipe: Recipe, added: int) -> str:
        """A term that is not known is left out. A min or max of stats alone is worked out here."""
        known, terms = self._known(recipe, added), [*recipe.formula.terms][-len(recipe.names) :]
        figures = dict(zip(terms, self.roster.terms(self.who, recipe, added), strict=True))
        text = for_bcdice(recipe.formula.expression, known, {t: figures[t] for t in terms if t in known})
        text = re.sub(r"^0\+|[+-]0(?![*/])", "", text).replace("+-", "-").replace("--", "+")
        return text if recipe.dice else f"c({text})"
