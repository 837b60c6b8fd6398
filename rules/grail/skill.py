"""Skills and Noble Phantasms, as data."""

from dataclasses import dataclass
from functools import cached_property

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Whole
from threefronts.rules.effects.effect import CHOSEN, Effect
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.words import ACTION, GO_START
from threefronts.rules.grail.vocabulary import ATTACK_TYPES, FACTION_END, FACTION_START, VOCABULARY
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

__all__ = ["ATTACK_TYPES", "TIMINGS", "Skill"]

EFFECTS = ATTACK_TYPES | {"heal": _.later("Healing")}
TIMINGS = {
    "main": _.later("Main action"),
    "go_start": _.later("Start of the faction's go"),
    "own_go": _.later("Own go"),
    "go_end": _.later("End of the faction's go"),
}
_MOMENTS = {"go_start": FACTION_START, "own_go": GO_START, "go_end": FACTION_END}
_SHORT = _.later("A simple attack or heal")


@dataclass(frozen=True, kw_only=True)
class Skill(CommonSkill):
    vocabulary = VOCABULARY
    short_keys = frozenset({"effect", "timing", "targets", "check", "power"})

    effect: str = key(OneOf(EFFECTS), _.later("Effect"), "", group=_SHORT)
    timing: str = key(OneOf(TIMINGS), _.later("Timing"), "main", group=_SHORT)
    targets: int = key(Whole(1, 99), _.later("Targets"), 1, group=_SHORT)
    check: int = key(Whole(-99, 999), _.later("Check modifier"), 0, group=_SHORT)
    power: int = key(Whole(0, 999), _.later("Extra damage, or HP healed"), 0, group=_SHORT)
    from_rear: bool = key(Flag(), _.later("Usable from the rear"), False)
    reaches_rear: bool = key(Flag(), _.later("Reaches the rear"), False)
    noble_phantasm: bool = key(Flag(), _.later("Noble Phantasm"), False)
    effects: tuple[Effect, ...] = VOCABULARY.effects_key()

    def __post_init__(self) -> None:
        if self.timing != "main" and (self.effect != "heal" or self.targets > 1):
            message = _.later("{name} must be a main action. Other timings only heal the skill's owner.")
            raise InputError(message(name=self.name), rule="grail.skills", key="timing")
        attacks = [effect for effect in self.all_effects if effect.does == "attack"]
        if len(attacks) > 1 or (attacks and (self.at_once > 1 or attacks[0].only_if)):
            message = _.later("{name} can make one attack, with no condition. For more, give it more hits.")
            raise InputError(message(name=self.name), rule="grail.attack", key="effects")

    def short_effects(self) -> tuple[Effect, ...]:
        effect, kind = VOCABULARY.effect, self.effect or self._unspoken_effect()
        if self.timing != "main":
            place = None if self.from_rear else "front"
            return (effect(when=_MOMENTS[self.timing], only_if=place, does="heal", amount=self.power),)
        amounts = {"targets": self.targets - 1}
        if kind == "heal":
            first = [effect(when=ACTION, does="heal", amount=self.power, to="ally")]
        else:
            first = [effect(when=ACTION, does="attack", what=kind)] if kind else []
            amounts |= {"bonus": self.check, "more_damage": self.power}
        return (*first, *(effect(when=ACTION, does=does, amount=n) for does, n in amounts.items() if n))

    def _unspoken_effect(self) -> str:
        """A skill that does not say what it does in any other way is a physical attack."""
        if self.is_status or any(effect.when == ACTION for effect in self.effects):
            return ""
        has_figures = self.check or self.power or self.targets > 1
        return "physical" if has_figures or not (self.effects or self.text or self.cost) else ""

    @cached_property
    def is_optional(self) -> bool:
        return (self.timing == "main" or bool(self.use)) and super().is_optional

    @cached_property
    def attack_type(self) -> str:
        """Blank unless it is an attack."""
        return next((effect.what for effect in self.all_effects if effect.does == "attack"), "")

    @cached_property
    def aimed_at(self) -> str:
        """ "foe" or "ally" for a main action whose targets are picked first, and otherwise blank."""
        if self.attack_type:
            return "foe"
        chosen = (effect.to for effect in self.effects_at(ACTION) if effect.to in (*CHOSEN, "other"))
        return "" if self.at_once > 1 else next(chosen, "").replace("other", "foe")

    @cached_property
    def fired_effects(self) -> tuple[Effect, ...]:
        return tuple(effect for effect in super().fired_effects if not self._is_own_figure(effect))

    def figure(self, does: str) -> int:
        """What it adds to its own check, damage or targets as a plain number, which those sums then show."""
        own = (effect for effect in self.all_effects if effect.does == does and self._is_own_figure(effect))
        return sum(effect.amount.result(()) for effect in own if effect.amount)

    def _is_own_figure(self, effect: Effect) -> bool:
        verbs = ("targets", "bonus", "more_damage") if self.attack_type else ("targets",)
        is_plain = effect.amount is not None and not (effect.amount.atoms or effect.only_if or effect.what)
        return effect.when == ACTION and effect.does in verbs and effect.is_direct and is_plain
