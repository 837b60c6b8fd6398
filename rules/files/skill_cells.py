"""The cells that a tab gives for one skill, and the skill that they make."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from threefronts.rules.core.common_keys import NOTES
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import keys_of, read_record, write_record
from threefronts.rules.core.kinds import Whole, shown
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.files.cells import check_is_as_typed, plain_value
from threefronts.rules.files.grids import Cell
from threefronts.rules.files.skill_columns import DURATION, TEXT, Column, skill_columns
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_TIMES = re.compile(r"(\d+)\s*(?:times?|uses?|回|회|번)")
_CYCLES = re.compile(r"(\d+)\s*(?:turns?|rounds?|ターン|ラウンド|턴|라운드)")


class Given(NamedTuple):
    cell: Cell
    heading: str
    places: list[str]

    @property
    def labeled(self) -> str:
        return _("{label}: {value}", label=self.heading, value=self.cell.text)


class EffectCells(NamedTuple):
    keys: Mapping[str, Given]
    places: Mapping[str, list[str]]
    """Of each key's cell, filled or not. Under a blank key, the row's."""


@dataclass
class SkillCells:
    game: Game
    is_status: bool
    places: list[str]
    keys: dict[str, Given] = field(default_factory=dict)
    effects: list[EffectCells] = field(default_factory=list)
    texts: list[str] = field(default_factory=list)

    @property
    def name(self) -> Cell:
        return self.keys["name"].cell

    def skill(self) -> Any:
        values = {key: self._value(Column(key), given) for key, given in self.keys.items()}
        values |= {"text": "\n".join(self.texts)} if self.texts else {}
        values |= {"is_status": True} if self.is_status else {}
        values |= {"effects": list(map(self._effect, self.effects))} if self.effects else {}
        try:
            return read_record(self._skill_type, values)
        except InputError as error:
            error.places[:0] = self.places
            raise

    def as_text(self) -> Any:
        """With its name, price and tags, and every other cell in its text. None if that cannot be."""
        kept: dict[str, Given] = {}
        for key in self.keys.keys() & keys_of(CommonSkill).keys() - {"paid_in", *DURATION}:
            with suppress(InputError):
                self._value(Column(key), self.keys[key])
                kept[key] = self.keys[key]
        if "name" not in kept or TEXT not in skill_columns(self.game):
            return None
        rest = [given for key, given in self.keys.items() if key not in kept]
        rest += [given for effect in self.effects for given in effect.keys.values()]
        text = shown("\n".join([*(given.labeled for given in rest), *self.texts]), NOTES.longest - 1)
        return replace(self, keys=kept, effects=[], texts=[text]).skill()

    @property
    def _skill_type(self) -> Any:
        return self.game.skill_type

    def _effect(self, effect: EffectCells) -> dict[str, object]:
        values = {key: self._value(Column(key, True), given) for key, given in effect.keys.items()}
        try:
            self._skill_type.vocabulary.read_effect(values)
        except InputError as error:
            error.places = effect.places.get(error.key, effect.places[""])
            raise
        return values

    def _value(self, column: Column, given: Given) -> object:
        kind, text = skill_columns(self.game)[column].kind, given.cell.text
        with placed(given.places):
            check_is_as_typed(given.cell)
            counted = isinstance(kind, Whole) and (
                _TIMES.fullmatch(text) or (column.key == "lasts" and _CYCLES.fullmatch(text))
            )
            kind.read(value := plain_value(kind, counted[1] if counted else text))
        return value


def is_bare(skill: Any) -> bool:
    """Whether it has no effects, and none of its game's short keys."""
    return isinstance(skill, CommonSkill) and write_record(skill).keys() <= keys_of(CommonSkill).keys()


@contextmanager
def placed(places: Sequence[str]) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        error.places = list(places)
        raise
