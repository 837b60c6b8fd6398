"""The sample statuses. The source says when a status lands, but names none."""

from typing import NamedTuple

from threefronts.rules.core.memory import remembered
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)


class Status(NamedTuple):
    label: Phrase
    drain: int = 0
    """HP lost as each end phase opens."""
    check: int = 0
    skips_turn: bool = False
    """Costs the next turn, and then wears off."""


STATUSES = {
    "poisoned": Status(_.later("Poisoned"), drain=2),
    "dazed": Status(_.later("Dazed"), check=-2),
    "bound": Status(_.later("Bound"), skips_turn=True),
}


@remembered
def check_penalty(statuses: frozenset[str]) -> int:
    return sum(STATUSES[status].check for status in statuses)


@remembered
def drain(statuses: frozenset[str]) -> int:
    return sum(STATUSES[status].drain for status in statuses)


@remembered
def holding(statuses: frozenset[str]) -> frozenset[str]:
    """Those that cost a turn."""
    return frozenset(status for status in statuses if STATUSES[status].skips_turn)
