"""What a skill's effects make of it: when it is declared, and what the game's procedures do with it."""

from dataclasses import replace

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.playbook import bears_on_its_use
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.words import ACTION, HIT
from threefronts.rules.occult.vocabulary import END_PHASE, INITIATIVE, REACTION, VOCABULARY, WITH_ATTACK

AIDS = ("heal", "cure", "revive")
QUALIFIERS = {"defended_with": "attack", "leak": "nullify"}
"""Verbs that only say how another works."""


class Part:
    """A plain bonus, damage roll or status is part of the declaration. All else is fired as an effect."""

    def __init__(self, skill: CommonSkill) -> None:
        effects = skill.all_effects
        declaring = [effect for effect in effects if VOCABULARY.moments[effect.when].is_declaring]
        declared = [effect for effect in declaring if VOCABULARY.verbs[effect.does].works == "declared"]
        at_once = [effect for effect in declaring if not bears_on_its_use(VOCABULARY, effect)]
        self.moment = declaring[0].when if declaring else "" if effects or skill.is_status else ACTION
        self.mains = [effect for effect in declared if effect.does not in QUALIFIERS]
        if len(at_once) == 1 and _is_aid(at_once[0]):
            self.mains = at_once
        main = next(iter(self.mains), None)
        self.verb, self.what = (main.does, main.what) if main else ("", "")
        self.amount = main.amount if main else None
        self.dice = _plain_dice(self.amount)
        """Its amount; None if that takes stats to work out."""
        self.role = _role(self.moment, self.verb, is_deed=bool(at_once) or not effects)
        self.everyone = main is not None and main.to in ("foes", "allies")
        self.conditions = [effect for effect in declared if effect.only_if]
        self.defense = next((effect.what for effect in declared if effect.does == "defended_with"), "")
        self.leaks = any(effect.does == "leak" for effect in declared)

        is_of_attack = self.role in ("attack", "extra")
        plain = [e for e in declaring if e.is_direct and not (e.only_if or e.what)]
        bonuses = [e for e in plain if _is_flat_bonus(e) and (is_of_attack or self.verb == "guard")]
        self.check = sum(effect.amount.result([]) for effect in bonuses if effect.amount)
        flags = [effect for effect in plain if effect.does in ("direct", "sure") and is_of_attack]
        self.direct, self.sure = (any(e.does == does for e in flags) for does in ("direct", "sure"))
        self.rolls = [effect for effect in plain if effect.does == "damage_roll" and is_of_attack]
        if main and main.amount and self.role == "attack":
            self.rolls.insert(0, main)
        self.statuses = [effect for effect in effects if _is_attached(effect) and is_of_attack]

        own = (*declared, *self.mains, *bonuses, *flags, *self.rolls, *self.statuses)
        self.fired = tuple(_for_the_round(effect) for effect in effects if effect not in own)
        self.reduction = self.dice.bonus if self.dice and self.verb == "guard" else 0
        self.mends = any(effect.does in AIDS for effect in declaring)
        self.while_in_use = [effect for effect in declaring if bears_on_its_use(VOCABULARY, effect)]


def _plain_dice(amount: Amount | None) -> Dice | None:
    if amount is None:
        return Dice(())
    return as_dice(amount) if is_a_sum(amount) and not amount.names else None


def _role(moment: str, verb: str, *, is_deed: bool) -> str:
    """attack, extra (joins an attack), aid, deed (any other action), initiative, reaction or passive"""
    if moment in (INITIATIVE, REACTION):
        return moment
    if verb == "attack" or verb in AIDS:
        return "attack" if verb == "attack" else "aid"
    if moment == WITH_ATTACK or (moment == ACTION and not is_deed):
        return "extra"
    return "deed" if moment else "passive"


def _for_the_round(effect: Effect) -> Effect:
    """What an initiative skill does to checks, damage or the order lasts the round, unless it says."""
    is_fleeting = effect.when == INITIATIVE and bears_on_its_use(VOCABULARY, effect)
    return replace(effect, lasts=1, until="turn_end") if is_fleeting else effect


def _is_aid(effect: Effect) -> bool:
    is_plain = not (effect.only_if or effect.what or effect.has_duration) and is_a_sum(effect.amount)
    is_timely = effect.when in (ACTION, END_PHASE)
    return effect.does in AIDS and effect.to in ("ally", "allies") and is_timely and is_plain


def _is_flat_bonus(effect: Effect) -> bool:
    return effect.does == "bonus" and effect.amount is not None and not effect.amount.atoms


def _is_attached(effect: Effect) -> bool:
    is_for_the_target = (effect.when, effect.whose, effect.to) == (HIT, "own", "other")
    return effect.does == "status" and is_for_the_target and not effect.only_if


def is_a_sum(amount: Amount | None) -> bool:
    """Whether its dice are only added or taken away, as those of one roll are."""
    if amount is None:
        return True
    terms = zip(amount.formula.terms, amount.atoms, strict=True)
    return all(term in amount.formula.expression.signs for term, atom in terms if isinstance(atom, Dice))


@remembered
def as_dice(amount: Amount, *figures: int) -> Dice:
    """An amount that is a sum, with a figure for each of its names."""
    signs, given = amount.formula.expression.signs, iter(figures)
    terms = zip(amount.formula.terms, amount.atoms, strict=True)
    sides = [signs[term] * die for term, atom in terms if isinstance(atom, Dice) for die in atom.sides]
    return Dice(
        tuple(sides), amount.result([0 if isinstance(a, Dice) else next(given) for a in amount.atoms])
    )
