"""What the party gets back between two fights. No game's rules say, so the GM does."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from threefronts.rules.adventure.wear import Full, Wear
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.kinds import Flag, Names, Text, Whole, fold, shown
from threefronts.rules.language import Catalog, comma

_ = Catalog(__name__)

EVERY_COUNTER = "counters"
_ALL = {"all", "full", "全部", "全て", "すべて", "全快", "전부", "모두"}
_NONE = {"none", "なし", "없음"}
_MOST_KEYS = 40
_SETTING = re.compile(r"(.+?)\s*[=:]\s*(.+)|(.+?)\s+(\S+)")


class Refill(NamedTuple):
    """Points, or a percentage of the full amount."""

    amount: int = 0
    is_share: bool = False

    @classmethod
    def read(cls, value: object) -> Refill:
        text = unicodedata.normalize("NFKC", str(value)).strip()
        if fold(text) in _ALL | _NONE:
            return ALL if fold(text) in _ALL else NOTHING
        is_share = text.endswith("%")
        try:
            amount = Whole(0, 100 if is_share else 9999).read(text.removesuffix("%"))
        except InputError:
            message = _.later("“{value}” should be a whole number, a share such as 50%, or all.")
            raise InputError(message(value=shown(value))) from None
        return cls(amount, is_share and amount > 0)

    def added_to(self, left: int, full: int) -> int:
        """A share is rounded down. It never goes past the full amount, nor takes away what is past it."""
        return max(left, min(left + (full * self.amount // 100 if self.is_share else self.amount), full))

    @property
    def written(self) -> int | str:
        return "all" if self == ALL else f"{self.amount}%" if self.is_share else self.amount

    @property
    def told(self) -> str:
        return "100%" if self == ALL else f"+{self.written}"


NOTHING, ALL = Refill(), Refill(100, is_share=True)


@dataclass(frozen=True)
class Rest:
    hp: Refill = NOTHING
    counters: tuple[tuple[str, Refill], ...] = ()
    """By name. `EVERY_COUNTER` stands for all that are not named."""
    uses: tuple[str, ...] | bool = False
    """The skills and items whose uses come back, or true for all."""
    fallen: bool = False
    """Whether they get up, with the rest's HP, and at least 1."""

    @classmethod
    def read(cls, value: object) -> Rest:
        """From a table, or from text such as "hp=50%, uses=all, fallen". An amount alone is of HP."""
        if isinstance(value, Rest):
            return value
        settings = list(value.items()) if isinstance(value, Mapping) else _settings(Text(2000).read(value))
        if len(settings) > _MOST_KEYS:
            raise InputError(_("At most {most} can be listed.", most=_MOST_KEYS))
        readers: dict[str, Callable[[object], Any]] = {
            "hp": Refill.read,
            "uses": _uses,
            "fallen": Flag().read,
        }
        own: dict[str, Any] = {}
        counters: dict[str, tuple[str, Refill]] = {}
        for typed, setting in settings:
            if (word := fold(name := Text().read(typed))) in (*own, *counters):
                raise InputError(_("The key “{key}” is given twice.", key=name))
            with located(name):
                if word in readers:
                    own[word] = readers[word](setting)
                else:
                    counters[word] = word if word == EVERY_COUNTER else name, Refill.read(setting)
        return cls(counters=tuple(counters.values()), **own)

    def written(self) -> dict[str, Any]:
        """The table that `read` reverses."""
        uses = "all" if self.uses is True else list(self.uses or ())
        own = {"hp": self.hp.written, "uses": uses, "fallen": self.fallen}
        return {k: v for k, v in own.items() if v} | {name: by.written for name, by in self.counters}

    def __str__(self) -> str:
        parts = [f"{_('HP')} {self.hp.told}"] if self.hp.amount else []
        parts += [f"{_('Counters') if n == EVERY_COUNTER else n} {by.told}" for n, by in self.counters]
        parts += [_("all uses and items")] if self.uses is True else self.uses or ()
        parts += [_("the fallen return")] * self.fallen
        return comma().join(parts)

    def after(self, wear: Wear, full: Full) -> Wear:
        """Its names must be those that a state uses, as `Adventure.rests` has them."""
        if not wear.hp and not self.fallen:
            return wear
        refills = dict(self.counters)
        usual, counters = refills.get(EVERY_COUNTER, NOTHING), []
        for word, left in wear.counters:
            most = full.counters.get(word, 0)
            if (now := refills.get(word, usual).added_to(left, most)) != most:
                counters.append((word, now))
        used = () if self.uses is True else (each for each in wear.used if each[0] not in (self.uses or ()))
        return Wear(max(self.hp.added_to(wear.hp, full.hp), 1), tuple(counters), tuple(used))


NO_REST = Rest()


def _uses(value: object) -> tuple[str, ...] | bool:
    if isinstance(value, bool):
        return value
    if isinstance(value, str) and fold(value) in {*_ALL, *_NONE, "true", "false"}:
        return fold(value) in {*_ALL, "true"}
    return Names().read(value) or False


def _settings(text: str) -> list[tuple[str, object]]:
    if fold(text) in _ALL:
        return [("hp", text), (EVERY_COUNTER, text), ("uses", True), ("fallen", True)]
    parts = (part.strip() for part in re.split("[,;、]", unicodedata.normalize("NFKC", text)))
    return [_setting(part) for part in parts if part]


def _setting(part: str) -> tuple[str, object]:
    if found := _SETTING.fullmatch(part):
        name, value = filter(None, found.groups())
        return name, value
    return (part, True) if fold(part) in ("uses", "fallen") else ("hp", part)
