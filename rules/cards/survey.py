"""Which kinds of effect a fight has at present, so that its procedures spend no time on the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from threefronts.rules.cards.vocabulary import CLASSES, VOCABULARY
from threefronts.rules.core.memory import remembered
from threefronts.rules.effects import words
from threefronts.rules.effects.playbook import Playbook, Trigger, Triggers

_OF_TURNS = (words.FIGHT_START, words.TURN_START, words.TURN_END, "strike_first")
_OF_GOES = (words.GO_START, words.GO_END, "lose_go")
_OF_CHECKS = (words.BEFORE_CHECK, words.AFTER_CHECK)
_OF_DAMAGE = (words.DEALING_DAMAGE, words.TAKING_DAMAGE, words.HIT, words.HURT, words.HALF_HP, words.FALL)
OF_A_SHAPE = ("area", "targets", "hits", "more_hate", "no_hate")


@dataclass(frozen=True, slots=True)
class Survey:
    time: bool = False
    """Whether any is borne, or has to do with turns and goes."""
    checks: bool = False
    damage: bool = False
    benders: Sequence[int] = ()
    """Those with an effect on their range, or on whether they can be targeted, that needs no declaring."""
    shapers: Sequence[int] = ()
    """The same, for an effect on their attacks' victims, hits or hate."""


def survey_of(triggers: Sequence[Triggers], is_any_borne: bool) -> Survey:
    def has(*names: str) -> bool:
        return any(own.get(name) for own in triggers for name in names)

    def holders(*verbs: str) -> list[int]:
        return [
            who
            for who, own in enumerate(triggers)
            if any(_needs_no_declaring(each, does) for does in verbs for each in own.get(does, ()))
        ]

    return Survey(
        time=is_any_borne or has(*_OF_TURNS, *_OF_GOES),
        checks=has(*_OF_CHECKS),
        damage=has(*_OF_DAMAGE),
        benders=holders("range", "untargetable"),
        shapers=holders(*OF_A_SHAPE),
    )


def _needs_no_declaring(trigger: Trigger, does: str) -> bool:
    """What is limited to a class needs a skill of that class."""
    effects = (effect for effect in trigger.effects if effect.does == does)
    return not trigger.needs_use and any(VOCABULARY.canonical(e.what) not in CLASSES for e in effects)


@remembered
def usual_survey(playbook: Playbook) -> Survey:
    return survey_of(playbook.triggers, is_any_borne=False)
