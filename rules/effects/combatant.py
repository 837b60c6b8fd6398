"""The keys of a combatant that only effects read."""

from dataclasses import dataclass

from threefronts.rules.core.common_keys import ENTRANCE, CommonKeys
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Names, Parsed, Whole
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

OWN_STAT = Whole(-999, 9999)
WORDS = Names(are_words=True)
COUNT = Whole(0, 9999)
NO_FIGURES = Pairs[int]()
_COUNTERS = Parsed(lambda value: Pairs.parse(value, COUNT.read))

_MORE = _.later("Tags, counters and other stats")


@dataclass(frozen=True, kw_only=True)
class EffectKeys(CommonKeys):
    current_counters: Pairs[int] = key(
        _COUNTERS, _.later("Counters left"), NO_FIGURES, group=ENTRANCE, trails=True
    )
    used_up: tuple[str, ...] = key(
        Names(most=999, repeats=True), _.later("Uses spent"), (), group=ENTRANCE, trails=True
    )
    """A skill's name for each use."""
    tags: tuple[str, ...] = key(
        WORDS, _.later("Tags"), (), group=_MORE, spellings="tag タグ 태그", trails=True
    )
    resists: tuple[str, ...] = key(
        WORDS, _.later("Resists"), (), group=_MORE, spellings="resistances 耐性 내성", trails=True
    )
    weak_to: tuple[str, ...] = key(
        WORDS, _.later("Weak to"), (), group=_MORE, spellings="weakness weaknesses 弱点 약점", trails=True
    )
    counters: Pairs[int] = key(
        _COUNTERS,
        _.later("Counters"),
        NO_FIGURES,
        group=_MORE,
        trails=True,
    )
    own_stats: Pairs[int] = key(
        Parsed(lambda value: Pairs.parse(value, OWN_STAT.read)),
        _.later("Other stats"),
        NO_FIGURES,
        group=_MORE,
        trails=True,
    )

    @property
    def is_worn(self) -> bool:
        return super().is_worn or bool(self.current_counters or self.used_up)
