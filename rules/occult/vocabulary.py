"""The words that this game's skills and statuses are written in: the shared ones, and its own."""

from collections.abc import Mapping
from dataclasses import replace

from threefronts.rules.core.game import ROUNDS
from threefronts.rules.core.keys import keys_of
from threefronts.rules.effects import words
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ACTION, FOR_A_WHILE, Counter, Moment, Verb, standing
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.combatant import ROWS, Combatant

_ = Catalog(__name__)

RULE = "occult.effects"
ESSENCE = "essence"
WITH_ATTACK, INITIATIVE, REACTION, END_PHASE = "with_attack", "initiative", "reaction", "end_phase"

ATTACK_TYPES = {"physical": _.later("Physical"), "curse": _.later("Curse")}
DEFENSES = {"evasion": _.later("Evasion"), "curse": _.later("Curse power")}
AGAINST = {
    "attack": _.later("Any attack"),
    "physical": _.later("Physical attacks"),
    "curse": _.later("Curse attacks"),
    "action": _.later("Any action"),
}
_ELEMENTS = {
    "fire": _.later("fire"),
    "ice": _.later("ice"),
    "lightning": _.later("lightning"),
    "holy": _.later("holy"),
}
"""Samples, listed so that each is one tag in any language. A GM's own words serve as well."""


def _declaring(label: Phrase) -> Moment:
    return Moment(label, label, is_declaring=True, has_subject=False)


_MOMENTS = {
    WITH_ATTACK: replace(_declaring(_.later("Along with an attack")), is_attacking=True),
    REACTION: _declaring(_.later("As a reaction")),
    INITIATIVE: _declaring(_.later("In the initiative phase")),
    END_PHASE: _declaring(_.later("In the end phase")),
}


def _opener(label: Phrase, clause: Phrase) -> Verb:
    return Verb(label, clause, "declared", (INITIATIVE,), ("amount",), rolls_dice=False)


def _choosing(label: Phrase, clause: Phrase, at: str, choices: Mapping[str, Phrase], *takes: str) -> Verb:
    return Verb(label, clause, "declared", (at,), ("what",), takes, "choice", choices)


_VERBS = {
    "attack": replace(
        _choosing(
            _.later("Attack"), _.later("a {what} attack on {to}"), ACTION, ATTACK_TYPES, "amount", "to"
        ),
        with_amount=_.later("a {what} attack on {to}, for {amount} damage"),
    ),
    "damage_roll": Verb(
        _.later("Add to the damage roll"),
        _.later("{signed} to {to}'s damage roll"),
        "standing",
        needs=("amount",),
        takes=("what", "stacks", *FOR_A_WHILE),
        what="tag",
    ),
    "direct": standing(_.later("Deals actual damage"), _.later("{to} ignores ward and reduction")),
    "sure": standing(_.later("Needs no check"), _.later("{to} hits with no check")),
    "defended_with": _choosing(
        _.later("Defended with"), _.later("it is defended with {what}"), ACTION, DEFENSES
    ),
    "combine": Verb(
        _.later("Combines attacks"),
        _.later("one more attack skill may be declared"),
        "declared",
        (WITH_ATTACK,),
    ),
    "revive": Verb(
        _.later("Revives"),
        _.later("{to} is revived with {amount} HP"),
        "declared",
        (ACTION, END_PHASE),
        ("to",),
        ("amount",),
    ),
    "discount": _opener(_.later("Reduces costs"), _.later("skills cost {amount} less essence this round")),
    "ward": _opener(
        _.later("Raises the party's ward"), _.later("the whole side has ward {signed} this round")
    ),
    "haste": _opener(_.later("Raises action value"), _.later("action value {signed} this round")),
    "nullify": _choosing(_.later("Nullifies"), _.later("nullifies {what}"), REACTION, AGAINST),
    "leak": Verb(
        _.later("Lets statuses through"), _.later("its statuses still land"), "declared", (REACTION,)
    ),
    "counter": Verb(
        _.later("Cancels a reaction"),
        _.later("cancels a reaction of the other side"),
        "declared",
        (REACTION,),
    ),
    "reflect": _choosing(_.later("Reflects"), _.later("turns back {what}"), REACTION, AGAINST),
    "cover": _choosing(
        _.later("Covers an ally"), _.later("takes one ally's share of {what}"), REACTION, AGAINST
    ),
    "redirect": _choosing(_.later("Redirects"), _.later("takes every share of {what}"), REACTION, AGAINST),
    "guard": replace(
        _choosing(_.later("Guards"), _.later("guards against {what}"), REACTION, AGAINST, "amount"),
        with_amount=_.later("guards against {what}, with reduction +{amount}"),
    ),
}
_ALL_VERBS = {**words.VERBS, **_VERBS}
_IN_ODDS = ("hits", "damage_roll", "direct", "sure")
_KEYS = keys_of(Combatant)

VOCABULARY = Vocabulary(
    rule=RULE,
    stats={name: _KEYS[name] for name in ("action", "accuracy", "evasion", "curse", "ward", "reduction")},
    moments={**words.MOMENTS, **_MOMENTS},
    verbs=_ALL_VERBS | {name: replace(_ALL_VERBS[name], is_in_odds=True) for name in _IN_ODDS},
    tags={**words.TAGS, **ATTACK_TYPES, **_ELEMENTS},
    figures={**words.FIGURES, "hp": _KEYS["hp"].label, "max_hp": _.later("full HP")},
    traits=ROWS,
    counters={ESSENCE: Counter(_KEYS[ESSENCE].label)},
    currency=ESSENCE,
    cycle=_.later("round"),
    cycles=ROUNDS,
    go=_.later("turn"),
)
