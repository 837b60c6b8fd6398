"""A Master, Servant or trooper, as a file describes one."""

from dataclasses import dataclass

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Names, OneOf, Text, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ROLES = {"master": _.later("Master"), "servant": _.later("Servant"), "trooper": _.later("Trooper")}
ROWS = {"front": _.later("Front"), "rear": _.later("Rear")}
STATS = {
    "strength": _.later("Strength"),
    "agility": _.later("Agility"),
    "magic": _.later("Magic"),
    "luck": _.later("Luck"),
}
STAT = Whole(0, 999)

_PLACE = _.later("Place")
_STATS = _.later("Stats")


@dataclass(frozen=True, kw_only=True)
class Combatant:
    name: str = key(Text(), _.later("Name"))
    faction: str = key(Text(), _.later("Faction"), group=_PLACE)
    alliance: str = key(Text(), _.later("Alliance"), "", group=_PLACE)
    role: str = key(OneOf(ROLES), _.later("Role"), group=_PLACE)
    row: str = key(OneOf(ROWS), _.later("Row"), group=_PLACE)
    hp: int = key(Whole(1, 9999), _.later("HP"), group=_STATS)
    strength: int = key(STAT, STATS["strength"], 0, group=_STATS)
    agility: int = key(STAT, STATS["agility"], 0, group=_STATS)
    magic: int = key(STAT, STATS["magic"], 0, group=_STATS)
    luck: int = key(STAT, STATS["luck"], 0, group=_STATS)
    skills: tuple[str, ...] = key(Names(), _.later("Skills"), ())

    @property
    def max_hp(self) -> int:
        return self.hp

    @property
    def team(self) -> str:
        return self.alliance or self.faction

    def stat_for(self, attack_type: str) -> int:
        return self.strength if attack_type == "physical" else self.magic
