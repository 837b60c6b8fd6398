"""Wording that the log, the questions and the board share."""

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.registry import game_of
from threefronts.rules.effects.wording import Wording
from threefronts.rules.effects.words import DEALING_DAMAGE, TAKING_DAMAGE
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_TURNED = {
    ("more_damage", TAKING_DAMAGE): _.later("{to} takes {amount} more damage"),
    ("less_damage", DEALING_DAMAGE): _.later("{to} deals {amount} less damage"),
    ("scale_damage", DEALING_DAMAGE): _.later("{to} deals {amount}% of the damage"),
}
"""A modifier of damage, told from the other end of the blow."""


@remembered
def wording_for(encounter: AnyEncounter) -> Wording:
    skill_type = game_of(encounter).skill_type
    assert skill_type
    return Wording(encounter, skill_type.vocabulary)


def number(value: int) -> str:
    return str(value).replace("-", "−")


def direct_clause(wording: Wording, does: str, moment: str, amount: str, subject: str) -> str:
    """What an effect does to the check or the damage of the one whose moment it is."""
    turned = _TURNED.get((does, moment))
    return turned(to=subject, amount=amount) if turned else wording.clause(does, "", amount, subject)
