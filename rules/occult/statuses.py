"""The sample statuses. The source says when a status lands, but names none."""

from functools import lru_cache
from typing import NamedTuple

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


@lru_cache(maxsize=64)
def check_penalty(statuses: frozenset[str]) -> int:
    return sum(STATUSES[status].check for status in statuses)
