"""An effect as it stands in the editor: what it may be changed to, and what must change along with that.

Each choice is tried on the game's vocabulary and its check, so no rule of theirs is repeated here.
"""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from itertools import product
from typing import Any

from threefronts.rules.core.common_keys import ENTRANCE_KEYS
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of, write_record
from threefronts.rules.core.kinds import DiceSum, Whole
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.registry import game_by_id
from threefronts.rules.effects.effect import TARGETS, UNTIL, WHOSE
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.patterns import HELPER
from threefronts.rules.effects.validation import Names
from threefronts.rules.effects.words import ACTION, ALWAYS, HIT, TURN_END, Verb
from threefronts.rules.language import Catalog
from threefronts.rules.samples import library_combatants, sample, sample_names

_ = Catalog(__name__)

Form = dict[str, Any]
"""A record's keys as they were typed, right or wrong."""

_IMPOSSIBLE, _READS, _STANDS_ALONE = range(3)
"""An effect that reads may still be refused by its game, or need another beside it."""
_SHAPE = ("when", "whose", "does", "to", "until", "only_if")
_USUAL_AMOUNTS: Mapping[str, int | str] = {
    "scale_damage": 50,
    "damage": "1d6",
    "heal": "1d6",
    **dict.fromkeys(("range", "targets", "hits", "gain"), 1),
}


def filled(form: Form) -> Form:
    return {name: value for name, value in form.items() if value not in ("", None, [])}


def until_of(form: Form) -> str:
    """Blank if it has no duration."""
    return str(form.get("until") or (TURN_END if form.get("lasts") else ""))


def with_until(form: Form, until: str) -> Form:
    return filled(form | {"until": until, "lasts": until and (form.get("lasts") or 1)})


@remembered
def usual_sheet(game_id: str) -> str:
    """Someone to summon who can fight: the figures of the frailest sample opponent."""
    frailest = min(library_combatants(game_id, "opponent"), key=lambda one: one.max_hp, default=None)
    if frailest is None:
        return "hp = 8"
    keys = keys_of(type(frailest))
    figures = (
        name
        for name, key in keys.items()
        if isinstance(key.kind, Whole | DiceSum) and not key.required and name not in ENTRANCE_KEYS
    )
    written = write_record(frailest)
    sheet = {"hp": frailest.max_hp} | {name: written[name] for name in figures if name in written}
    return str(Pairs(tuple(sheet.items())))


class Fitter:
    """For the effects of one skill or status."""

    def __init__(self, names: Names, *, is_status: bool) -> None:
        self.names, self.vocabulary = names, names.vocabulary
        moments = self.vocabulary.moments
        self.moments = [name for name, each in moments.items() if not (is_status and each.is_declaring)]

    def verbs(self) -> list[str]:
        return [does for does in self.vocabulary.verbs if self.begun(does)]

    def begun(self, does: str) -> Form | None:
        return self.changed({}, "does", does)

    def choices(self, form: Form, key: str) -> list[str]:
        """For `when`, `whose`, `to` or `until`. Blank is a choice where the key can be left out."""
        known = {"when": self.moments, "whose": WHOSE, "to": ("", *TARGETS), "until": ("", *UNTIL)}[key]
        found = {value: after for value in known if (after := self.changed(form, key, value))}
        if self._fitness(form) < _STANDS_ALONE:
            return list(found)
        return [value for value, after in found.items() if self._fitness(after) == _STANDS_ALONE]

    def changed(self, form: Form, key: str, value: str) -> Form | None:
        """With as little else changed as will make it possible; None if nothing will."""
        if key == "does":
            form = self._with_verb(form, self.vocabulary.verbs[value], value)
        else:
            form = with_until(form, value) if key == "until" else form | {key: value}
        fitting = (
            each
            for least in (_STANDS_ALONE, _READS)
            for each in self._variants(form, key)
            if self._fitness(each) >= least
        )
        return next(fitting, None)

    def _with_verb(self, form: Form, verb: Verb, does: str) -> Form:
        before = self.vocabulary.verbs.get(form.get("does", ""))
        kept = {name: value for name, value in form.items() if name in self.vocabulary.keys_for(does)}
        if not before or (before.what, before.choices) != (verb.what, verb.choices):
            kept.pop("what", None)
        sheet = usual_sheet(self.names.encounter.game_id)
        usual = {"amount": _USUAL_AMOUNTS.get(does, 2), "what": self._usual_what(verb), "sheet": sheet}
        return {name: usual[name] for name in verb.needs if name in usual} | kept | {"does": does}

    def _usual_what(self, verb: Verb) -> str:
        known = {
            "stat": self.names.stats.values(),
            "status": self.names.statuses,
            "counter": [*self.names.counters.values(), _("Charges")],
            "name": [str(HELPER)],
        }
        return next(iter(known.get(verb.what, verb.choices)), "")

    def _variants(self, form: Form, fixed: str) -> Iterator[Form]:
        """The nearest first. Only a new verb moves the moment."""
        verb = self.vocabulary.verbs[form["does"]]
        usual = (ACTION, HIT) if verb.works == "deed" else (HIT,) if verb.until else (ALWAYS,)
        whens = [form.get("when"), *((*verb.at, *usual, *self.moments) if fixed == "does" else ())]
        for when in (each for each in dict.fromkeys(whens) if each in self.moments):
            foe = "other" if self.vocabulary.moments[str(when)].has_other else "foe"
            aims = [form.get("to", foe if verb.until else ""), foe if "to" in form else "", "", foe, "ally"]
            options = {
                "whose": [form.get("whose", ""), ""],
                "to": aims,
                "until": [until_of(form), TURN_END, ""],
            }
            tried = (values[:1] if name == fixed else values for name, values in options.items())
            for whose, to, until in product(*map(dict.fromkeys, tried)):
                timed = form if until == until_of(form) else with_until(form, until)
                yield filled(timed | {"when": when, "whose": whose, "to": to})

    def is_possible(self, form: Form) -> bool:
        return self._fitness(form) >= _READS

    def takes_conditions(self, form: Form) -> bool:
        return self._fitness(form, "hp > 0") >= self._fitness(form)

    def _fitness(self, form: Form, only_if: str = "") -> int:
        shape = form | {"until": until_of(form), "only_if": only_if}
        return _fitness(self.names.encounter.game_id, *(shape.get(name, "") for name in _SHAPE))


@remembered
def _fitness(game_id: str, *shape: str) -> int:
    """Whatever its amount, which is typed and has complaints of its own."""
    game, bench = game_by_id(game_id), _test_bench(game_id)
    vocabulary, values = bench.own_skills[0].vocabulary, dict(zip(_SHAPE, shape, strict=True))
    verb = vocabulary.verbs[values["does"]]
    what = next(iter(vocabulary.stats if verb.what == "stat" else verb.choices), bench.own_skills[0].name)
    stand_ins = {"amount": 1, "what": what, "sheet": "hp = 1"}
    effect = values | {name: stand_ins[name] for name in verb.needs if name in stand_ins}
    fitness = _IMPOSSIBLE
    with suppress(InputError):
        skills, fitness = game.read_skills([{"name": "y", "effects": [effect]}]), _READS
        game.check_whole(replace(bench, own_skills=(*bench.own_skills, *skills)))
        fitness = _STANDS_ALONE
    return fitness


@remembered
def _test_bench(game_id: str) -> AnyEncounter:
    """An encounter that can be fought, with a status for an effect to name."""
    encounter = sample(game_id, sample_names(game_id)[0])
    status = game_by_id(game_id).read_skills([{"name": "x", "is_status": True}])
    combatants = tuple(replace(one, skills=()) for one in encounter.combatants)
    return replace(encounter.with_cast(combatants), own_skills=status, built_in_skills=())
