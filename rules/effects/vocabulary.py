"""One game's words for effects: the shared ones, and its own."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import TURNS
from threefronts.rules.core.keys import Key, key, key_as_typed, key_word, keys_of, read_table, write_record
from threefronts.rules.core.kinds import Kind, OneOf, Parsed, Tables, fold
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects import words
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.conditions import Conditions
from threefronts.rules.effects.effect import Effect
from threefronts.rules.effects.words import ALWAYS, FALL, Counter, Moment, Verb
from threefronts.rules.language import LANGUAGES, Catalog, Phrase

_ = Catalog(__name__)

MOST_EFFECTS = 12
MOST_FACES = 120
"""Of the dice of a bonus or a change to damage, each outcome of which exact odds follow."""
NUMBERED = _.later("effect {number}")
_OF_ANY_VERB = ("when", "whose", "only_if", "does")
_NEVER_NEGATIVE = ("damage", "heal", "less_damage", "scale_damage")


@dataclass(frozen=True, eq=False, kw_only=True)
class Vocabulary:
    rule: str
    """The rule that explains effects in this game's book, which their events cite."""
    stats: Mapping[str, Key]
    """The keys of its combatants that amounts may use and effects may change."""
    moments: Mapping[str, Moment] = field(default_factory=lambda: words.MOMENTS)
    verbs: Mapping[str, Verb] = field(default_factory=lambda: words.VERBS)
    tags: Mapping[str, Phrase] = field(default_factory=lambda: words.TAGS)
    figures: Mapping[str, Phrase] = field(default_factory=lambda: words.FIGURES)
    """What `EffectsState.figure` can tell, besides stats and counters."""
    traits: Mapping[str, Phrase] = field(default_factory=dict)
    """What `EffectsState.has_trait` can tell of a combatant."""
    counters: Mapping[str, Counter] = field(default_factory=dict)
    currency: str = ""
    """The counter that a cost is paid in, unless its skill says. With none, such a cost is only shown."""
    cycle: Phrase = field(default=_.later("turn"))
    cycles: Phrase = TURNS
    go: Phrase = field(default=_.later("go"))

    @cached_property
    def nouns(self) -> Mapping[str, Phrase]:
        """Its own words for what any sentence may speak of."""
        return {"cycle": self.cycle, "cycles": self.cycles, "go": self.go, "health": self.figures["hp"]}

    @cached_property
    def labels(self) -> Mapping[str, Phrase]:
        """Of every word that it knows."""
        named = {name: each.label for group in (self.stats, self.counters) for name, each in group.items()}
        return {**self.tags, **self.traits, **self.figures, **named}

    @remembered
    def canonical(self, typed: str) -> str:
        """Its own name for a word, in whatever language that was typed. A GM's own word is only folded."""
        word = fold(typed)
        # Codes are tried first, so that most files need no catalog to be read.
        if found := next((name for name in self.labels if fold(name) == word), None):
            return found
        return self._by_spelling.get(word, word)

    @cached_property
    def _by_spelling(self) -> Mapping[str, str]:
        spelled = {fold(word): name for name, each in self.stats.items() for word in each.spellings.split()}
        labels = (*self.tags.items(), *self.labels.items())
        return spelled | {fold(label.in_language(code)): name for name, label in labels for code in LANGUAGES}

    @cached_property
    def keys(self) -> Mapping[str, Key]:
        """Those of an effect, as this game reads them."""
        kinds: dict[str, Kind] = {
            "when": OneOf({name: moment.label for name, moment in self.moments.items()}),
            "only_if": Parsed(lambda value: Conditions.parse(value, self.canonical)),
            "does": OneOf({name: verb.label for name, verb in self.verbs.items()}),
            "amount": Parsed(lambda value: Amount.parse(value, self.canonical)),
        }
        return {name: replace(k, kind=kinds.get(name, k.kind)) for name, k in keys_of(Effect).items()}

    def effects_key(self) -> Any:
        """For the game's skill record: `effects: tuple[Effect, ...] = VOCABULARY.effects_key()`."""
        return key(Tables(self.read_effect, MOST_EFFECTS, NUMBERED), _.later("Effects"), (), trails=True)

    @remembered
    def amount(self, value: int | str) -> Amount:
        return Amount.parse(value, self.canonical)

    def effect(self, **values: object) -> Effect:
        return self.read_effect(values)

    def read_effect(self, values: object) -> Effect:
        try:
            return self._read_effect(_with_if_spelled_out(values))
        except InputError as error:
            if error.key in self.keys:
                error.places[:1] = [key_as_typed(error.key, self.keys[error.key])]
            raise

    def _read_effect(self, values: object) -> Effect:
        readers = {name: declared.kind.read for name, declared in self.keys.items()}
        optional = {name for name, declared in self.keys.items() if not declared.required}
        effect = Effect(**read_table(values, readers, optional, self.keys))
        if (choices := self.verbs[effect.does].choices) and effect.what:
            effect = replace(effect, **read_table({"what": effect.what}, {"what": OneOf(choices).read}, ()))
        self._check_keys(effect)
        self._check_moment(effect)
        self._check_whom(effect)
        self._check_duration(effect)
        self._check_amount(effect)
        self._check_figures(effect)
        return effect

    def keys_for(self, does: str) -> tuple[str, ...]:
        """Those that an effect with this verb may have."""
        verb = self.verbs[does]
        return tuple(name for name in self.keys if name in (*_OF_ANY_VERB, *verb.needs, *verb.takes))

    def _check_keys(self, effect: Effect) -> None:
        verb, given = self.verbs[effect.does], write_record(effect)
        for name, declared in self.keys.items():
            told = {"does": verb.label, "key": key_word(name, declared)}
            if name in verb.needs and name not in given:
                raise InputError(_("The effect “{does}” needs “{key}”.", **told), key=name)
            if name in given and name not in self.keys_for(effect.does):
                raise InputError(_("The effect “{does}” has no use for “{key}”.", **told), key=name)

    def _check_moment(self, effect: Effect) -> None:
        verb, moment = self.verbs[effect.does], self.moments[effect.when]
        told = {"does": verb.label, "when": moment.label}
        if effect.when == ALWAYS:
            is_in_place = verb.works in ("modifier", "standing") or effect.does == "extra_go"
            is_fixed = not effect.only_if and not (effect.amount and effect.amount.dice)
            if is_in_place and not effect.is_direct:
                raise InputError(_("What always applies needs no “to whom” or duration."), key="when")
            if effect.does == "stat" and not is_fixed:
                raise InputError(_("A stat that is always changed takes no dice or condition."), key="when")
        elif verb.works in ("modifier", "standing"):
            is_in_place = True
            bears_here = moment.is_declaring or effect.when in verb.at or effect.does == "stat"
            if effect.is_direct and not bears_here:
                problem = _(
                    "At the moment “{when}”, “{does}” needs a duration or someone to give it to.", **told
                )
                raise InputError(problem, key="lasts")
        else:
            is_in_place = effect.when in verb.at or not verb.at
        if not is_in_place:
            raise InputError(_("“{does}” cannot happen at the moment “{when}”.", **told), key="when")

    def _check_whom(self, effect: Effect) -> None:
        moment = self.moments[effect.when]
        told = {"when": moment.label}
        if effect.whose != "own" and not moment.has_subject:
            raise InputError(_("“{when}” is nobody's own moment: leave out “whose”.", **told), key="whose")
        if not (moment.has_other or moment.is_declaring):
            names = [name for amount in effect.amounts for name in amount.names]
            names += effect.only_if.words if effect.only_if else ()
            finds_one = effect.when == ALWAYS or effect.to in ("foe", "foes")
            if effect.to == "other" or (not finds_one and any(name.role == "other" for name in names)):
                raise InputError(_("There is no opponent at the moment “{when}”.", **told), key="to")
        the_fallen = ("subject", *(("", "self") if effect.whose == "own" else ()))
        if effect.when == FALL and effect.to in the_fallen and effect.does != "summon":
            problem = _("Nothing can be done to the fallen. To prevent a fall, lessen the damage.")
            raise InputError(problem, key="to")

    def _check_duration(self, effect: Effect) -> None:
        if effect.until == "used" and not self.verbs[effect.does].can_be_used_up:
            raise self.never_used_up(effect.does)
        is_over_at_once = not effect.has_duration if effect.does == "damage" else effect.is_direct
        if effect.stacks and is_over_at_once and effect.does != "stat":
            raise InputError(_("Only what lasts can add up. Give it a duration."), key="stacks")

    def never_used_up(self, does: str) -> InputError:
        problem = _("“{does}” is never used up. Give it a time.", does=self.verbs[does].label)
        return InputError(problem, key="until")

    def _check_amount(self, effect: Effect) -> None:
        if not (amount := effect.amount):
            return
        verb, faces = self.verbs[effect.does], sum(abs(die) for dice in amount.dice for die in dice.sides)
        if faces and effect.is_direct and not verb.rolls_dice:
            problem = _("For “{does}”, the amount cannot have dice.", does=verb.label)
        elif faces > MOST_FACES and verb.works == "modifier":
            message = _.later("For “{does}”, the dice can total {most} at most.")
            problem = message(does=verb.label, most=MOST_FACES)
        elif effect.does in _NEVER_NEGATIVE and not amount.atoms and amount.result([]) < 0:
            problem = _("For “{does}”, the amount cannot be below 0.", does=verb.label)
        else:
            return
        raise InputError(problem, key="amount")

    def _check_figures(self, effect: Effect) -> None:
        verb = self.verbs[effect.does]
        told = {"when": self.moments[effect.when].label}
        for name in (name for amount in effect.amounts for name in amount.names):
            at = {effect.when, *(verb.at[:1] if verb.works == "modifier" and effect.is_direct else ())}
            is_passing = any(name.word in each.figures for each in self.moments.values())
            if is_passing and not any(name.word in self.moments[each].figures for each in at):
                is_of_amount = effect.amount and name in effect.amount.names
                problem = _("“{word}” is not known at the moment “{when}”.", word=name.typed, **told)
                raise InputError(problem, key="amount" if is_of_amount else "only_if")


def _with_if_spelled_out(values: object) -> object:
    """`if` stands for `only_if`, since Python cannot give a field that name."""
    if not isinstance(values, Mapping):
        return values
    # Spelled apart from the key itself, so that giving both is refused.
    return {"only if" if fold(name) == "if" else name: value for name, value in values.items()}
