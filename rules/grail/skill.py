"""Skills and Noble Phantasms, as data."""

from dataclasses import dataclass

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Text, Whole
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ATTACK_TYPES = {"physical": _.later("Physical attack"), "magic": _.later("Magic attack")}
EFFECTS = ATTACK_TYPES | {"heal": _.later("Healing")}
TIMINGS = {
    "main": _.later("Main action"),
    "go_start": _.later("Start of the faction's go"),
    "own_go": _.later("Own go"),
    "go_end": _.later("End of the faction's go"),
}


@dataclass(frozen=True, kw_only=True)
class Skill:
    name: str = key(Text(), _.later("Name"))
    effect: str = key(OneOf(EFFECTS), _.later("Effect"), "physical", leads=True)
    timing: str = key(OneOf(TIMINGS), _.later("Timing"), "main")
    targets: int = key(Whole(1, 99), _.later("Targets"), 1)
    check: int = key(Whole(-99, 999), _.later("Check modifier"), 0)
    power: int = key(Whole(0, 999), _.later("Extra damage, or HP healed"), 0)
    uses: int = key(Whole(0, 99), _.later("Uses in a fight (0 for no limit)"), 0)
    from_rear: bool = key(Flag(), _.later("Usable from the rear"), False)
    reaches_rear: bool = key(Flag(), _.later("Reaches the rear"), False)
    noble_phantasm: bool = key(Flag(), _.later("Noble Phantasm"), False)

    def __post_init__(self) -> None:
        if self.timing != "main" and (self.effect != "heal" or self.targets > 1):
            message = _.later("{name} must be a main action. Other timings only heal the skill's owner.")
            raise InputError(message(name=self.name), rule="grail.skills", key="timing")
