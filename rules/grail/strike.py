"""Which formulas an attack uses. Play, odds, tactics and palettes all ask here."""

from dataclasses import dataclass

from threefronts.rules.core.formula import Formula
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.memory import remembered
from threefronts.rules.grail import formulas
from threefronts.rules.grail.combatant import ATTACK_STATS, STATS
from threefronts.rules.grail.moves import TrooperAttack
from threefronts.rules.grail.own_rule import STAND_IN, own_recipe
from threefronts.rules.grail.recipe import ADDED, Recipe, book_check, book_damage
from threefronts.rules.grail.roster import Technique
from threefronts.rules.grail.rulings import OWN_RULE, Rulings

_CHECKS = {"physical": formulas.physical_check, "magic": formulas.magic_check}
_DAMAGES = {"margin_plus_stat": formulas.damage_with_stat, "margin": formulas.damage_without_stat}


@dataclass(frozen=True, eq=False)
class Strike:
    """An attack or an ambush, whoever makes it."""

    kind: str
    check: Recipe
    defense: Recipe
    damage: Recipe
    least_margin: int = 1
    """The least that hits."""
    modifiers: int = 0
    extra: int = 0
    halving: Formula | None = None


@remembered
def strike_of(rulings: Rulings, technique: Technique, support: int = 0) -> Strike:
    skill, kind = technique.skill, technique.skill.attack_type
    return Strike(
        kind=kind,
        check=recipe_for(rulings, f"{kind}_attack"),
        defense=recipe_for(rulings, f"{kind}_defense"),
        damage=recipe_for(rulings, f"{kind}_damage"),
        least_margin=rulings.least_margin,
        modifiers=skill.figure("bonus") + (support if rulings.support_adds_to == "check" else 0),
        extra=skill.figure("more_damage") + (support if rulings.support_adds_to == "damage" else 0),
        halving=formulas.trooper_damage if technique.move is TrooperAttack else None,
    )


@remembered
def ambush_strike(rulings: Rulings) -> Strike:
    check = book_check(formulas.ambush_check, rulings.dice)
    return Strike("ambush", check, check, recipe_for(rulings, "ambush_damage"))


def recipe_for(rulings: Rulings, name: str) -> Recipe:
    """For one of OWN_RULE: the group's own, or else the stand-in. Their ambush hurts as their blows do."""
    kind, part = name.split("_")
    text = getattr(rulings, name)
    if text == STAND_IN and kind == "ambush":
        text = rulings.physical_damage
    if text != STAND_IN:
        return own_recipe(name, keys_of(Rulings)[name].label, text, rulings.dice, part != "damage")
    if part == "damage":
        return book_damage(_DAMAGES[rulings.damage], ATTACK_STATS.get(kind, "luck"))
    return book_check(_CHECKS[kind], rulings.dice)


def ruled_formulas(rulings: Rulings) -> dict[str, Formula]:
    return {name: recipe_for(rulings, name).formula for name in OWN_RULE}


def own_stats_in_use(rulings: Rulings) -> dict[str, str]:
    return {word: typed for word, typed in stats_in_use(rulings).items() if word not in STATS}


@remembered
def stats_in_use(rulings: Rulings) -> dict[str, str]:
    """By word, as it was typed, each stat that a check or damage reads. Endurance is only if asked for."""
    recipes = [recipe_for(rulings, name) for name in OWN_RULE]
    named = {name.word: name.typed for recipe in recipes for name in recipe.names if name is not ADDED}
    return {stat: stat for stat in STATS if stat != "endurance" or stat in named} | {
        word: typed for word, typed in named.items() if word not in STATS
    }
