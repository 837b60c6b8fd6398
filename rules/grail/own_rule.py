"""The attack rule of a group that owns the game, as formulas that are parsed and never run as code."""

import re
from collections.abc import Mapping
from difflib import get_close_matches
from math import prod

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.expression import Expression
from threefronts.rules.core.formula import Formula
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.kinds import fold, shown
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.amount import Amount, Name
from threefronts.rules.grail.combatant import STAT, STATS, Combatant
from threefronts.rules.grail.criticals import with_criticals
from threefronts.rules.grail.formulas import TERMS
from threefronts.rules.grail.recipe import ADDED, RESULTS, Recipe
from threefronts.rules.grail.vocabulary import VOCABULARY
from threefronts.rules.language import LANGUAGES, Catalog, Phrase

_ = Catalog(__name__)

STAND_IN = "stand-in"
MOST_OUTCOMES = 400
"""Of one formula's dice together, since exact odds try each against each of the other side's."""
MOST_RESULTS = 300
"""Of a check, with criticals."""
MOST_OUTCOMES_BY_PAIR = 20
"""Of the dice of damage that has to be worked out for each pair of results."""

_TIMES = re.compile(r"(.+?)x\d+")
_SPELLINGS = {
    "dice": "roll ダイス 出目 주사위 다이스",
    "margin": "差分 差分値 差 차이",
    "attack": "攻撃 攻撃値 공격",
    "defense": "defence 防御 防御値 방어",
}
_LARGEST_CHECK_DICE = Dice((10, 10))
_NO_FORMULA = _.later("“{text}” is not a formula. Write it like dice + strength, or 2*magic + 1d6.")
_OF_THE_TARGET = _.later("target's {stat}")


def read_check(value: object) -> str:
    return _read(value, is_check=True)


def read_damage(value: object) -> str:
    return _read(value, is_check=False)


def _read(value: object, *, is_check: bool) -> str:
    if fold(value) == fold(STAND_IN):
        return STAND_IN
    amount = Amount.parse(value, meaning, _NO_FORMULA)
    for name in amount.names:
        _check_name(name, is_check=is_check)
    recipe = own_recipe("", "", amount.text, _LARGEST_CHECK_DICE, is_check)
    if _has_too_many_dice(recipe, is_check=is_check):
        raise InputError(_("“{text}” has too many dice to work out exactly.", text=shown(amount.text)))
    return amount.text


def _has_too_many_dice(recipe: Recipe, *, is_check: bool) -> bool:
    outcomes = prod(len(dice.faces) for dice in recipe.dice)
    if outcomes > (MOST_OUTCOMES_BY_PAIR if len(recipe.results_read) > 1 else MOST_OUTCOMES):
        return True
    if not is_check:
        return False
    rolls = (with_criticals(dice, max(dice.faces)) for dice in recipe.dice)
    return len(recipe.formula.over(*rolls, *[STAT.high] * len(recipe.names)).weights) > MOST_RESULTS


def reserved_words(text: str) -> set[str]:
    """Those in a formula that stand for dice or results."""
    return {name.word for name in Amount.parse(text, meaning).names} & _SPELLINGS.keys()


def needs_another_name(typed: str) -> InputError:
    message = _.later("“{word}” means something else in a formula. A stat of your own needs another name.")
    return InputError(message(word=shown(typed)))


def meaning(typed: str) -> str:
    """The one form of a word in a formula."""
    word = fold(typed)
    if word in _SPELLINGS or word in STATS:
        return word
    for term, spellings in _SPELLINGS.items():
        if word in (*spellings.split(), *(fold(TERMS[term].in_language(code)) for code in LANGUAGES)):
            return term
    return VOCABULARY.canonical(typed)


def _check_name(name: Name, *, is_check: bool) -> None:
    """Any word that means nothing else is a stat of the group's own."""
    typed, word = shown(name.typed), name.word
    if "." in name.typed or name.role not in ("", "self", "target"):
        raise InputError(_("Write strength for the attacker's stat, and target.strength for the target's."))
    if is_check and (name.role == "target" or word in RESULTS):
        raise InputError(_("A check uses only dice and the stats of whoever makes it."))
    if name.role and word in _SPELLINGS:
        raise needs_another_name(typed)
    if word in (*STATS, *_SPELLINGS):
        return
    if word in VOCABULARY.labels or word in ("stat", "modifiers", "extra"):
        message = _.later("“{word}” is not a stat. Support and skills are added to the formula for you.")
        raise InputError(message(word=typed))
    if word in keys_of(Combatant):
        raise needs_another_name(typed)
    if (times := _TIMES.fullmatch(word)) and meaning(times[1]) in (*STATS, *_SPELLINGS):
        raise InputError(_("“{word}” is not a stat. To multiply, write * or ×.", word=typed))
    if near := get_close_matches(word, [*STATS, *_SPELLINGS], 1, 0.8):
        raise InputError(_("“{word}” is not a stat. Did you mean “{near}”?", word=typed, near=near[0]))


@remembered
def own_recipe(name: str, label: Phrase | str, text: str, check_dice: Dice, is_check: bool) -> Recipe:
    amount = Amount.parse(text, meaning)
    atoms = dict(zip(amount.formula.terms, amount.atoms, strict=True))
    names = {term: atom for term, atom in atoms.items() if isinstance(atom, Name)}
    dice = {term: atom if isinstance(atom, Dice) else check_dice for term, atom in atoms.items()}
    dice = {term: each for term, each in dice.items() if term not in names or names[term].word == "dice"}
    results = {term: atom.word for term, atom in names.items() if atom.word in RESULTS}
    stats = {term: atom for term, atom in names.items() if term not in (*dice, *results)}
    takes_results = bool({*results.values()} - {"margin"})
    added = "modifiers" if is_check else "extra"
    labels: dict[str, Phrase | str] = {
        **{term: TERMS[term] for term in (() if is_check else RESULTS if takes_results else RESULTS[:1])},
        **{term: TERMS["dice"] if term in names else str(each) for term, each in dice.items()},
        **{term: _label(stat) for term, stat in stats.items()},
        added: TERMS[added],
    }
    sum_ = f"{_renamed(amount.formula.expression.text, results)} + {added}"
    try:
        formula = Formula(name, "grail.own-rule", label, labels, Expression.parse(sum_, tuple(labels)))
    except InputError:
        raise InputError(_("“{text}” has too many terms.", text=shown(text))) from None
    return Recipe(formula, tuple(dice.values()), (*stats.values(), ADDED), takes_results)


def _renamed(text: str, terms: Mapping[str, str]) -> str:
    return re.sub(r"\w+", lambda word: terms.get(word[0], word[0]), text)


def _label(stat: Name) -> Phrase | str:
    own = TERMS[stat.word] if stat.word in STATS else stat.typed
    return _OfTheTarget(own) if stat.role == "target" else own  # type: ignore[return-value]


class _OfTheTarget:
    """A label that is put into the reader's language each time it is shown."""

    def __init__(self, stat: Phrase | str) -> None:
        self.stat = stat

    def __str__(self) -> str:
        return _OF_THE_TARGET(stat=self.stat)
