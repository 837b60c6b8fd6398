"""A character's sheet."""

from dataclasses import dataclass

from threefronts.rules.core.dice import Dice
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import DiceSum, Names, OneOf, Text, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

SIDES = {"party": _.later("Party"), "enemy": _.later("Enemies")}
ROWS = {"front": _.later("Front"), "rear": _.later("Rear")}
STAT = Whole(-99, 999)
AMOUNT = Whole(0, 999)

_PLACE = _.later("Place")
_ATTACK = _.later("Offense")
_DEFENSE = _.later("Defense")
_MAGIC = _.later("Skills and items")


@dataclass(frozen=True)
class Combatant:
    name: str = key(Text(), _.later("Name"))
    side: str = key(OneOf(SIDES), _.later("Side"), group=_PLACE)
    row: str = key(OneOf(ROWS), _.later("Row"), group=_PLACE)
    hp: int = key(Whole(1, 9999), _.later("HP"), group=_DEFENSE)
    action: int = key(STAT, _.later("Action value"), 0, group=_PLACE)
    accuracy: int = key(STAT, _.later("Accuracy"), 0, group=_ATTACK)
    evasion: int = key(STAT, _.later("Evasion"), 0, group=_DEFENSE)
    curse: int = key(STAT, _.later("Curse power"), 0, group=_ATTACK)
    ward: int = key(AMOUNT, _.later("Ward"), 0, group=_DEFENSE)
    reduction: int = key(AMOUNT, _.later("Reduction"), 0, group=_DEFENSE)
    essence: int = key(AMOUNT, _.later("Essence"), 0, group=_MAGIC)
    weapon_damage: Dice | None = key(DiceSum(), _.later("Weapon damage"), None, group=_ATTACK)
    curse_damage: Dice | None = key(DiceSum(), _.later("Curse damage"), None, group=_ATTACK)
    skills: tuple[str, ...] = key(Names(), _.later("Skills"), (), group=_MAGIC)

    @property
    def max_hp(self) -> int:
        return self.hp

    @property
    def basic_damage(self) -> dict[str, Dice]:
        """By attack type, for the basic attacks that this character has."""
        dice = {"physical": self.weapon_damage, "curse": self.curse_damage}
        return {kind: damage for kind, damage in dice.items() if damage}

    @property
    def team(self) -> str:
        return self.side
