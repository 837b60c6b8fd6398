"""One thing that a skill or a status does: when, if, does what, to whom, and for how long."""

from dataclasses import dataclass

from threefronts.rules.core.keys import key
from threefronts.rules.core.kinds import Flag, OneOf, Parsed, Text, Whole
from threefronts.rules.effects.amount import Amount
from threefronts.rules.effects.conditions import Conditions
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

WHOSE = {
    "own": _.later("the holder"),
    "ally": _.later("an ally"),
    "team": _.later("the holder or an ally"),
    "foe": _.later("a foe"),
    "anyone": _.later("anyone"),
}
"""Whose moment it answers. That one is its subject."""
TARGETS = {
    "self": _.later("the holder"),
    "subject": _.later("that same character"),
    "other": _.later("the opponent"),
    "ally": _.later("one chosen ally"),
    "foe": _.later("one chosen foe"),
    "allies": _.later("every ally"),
    "foes": _.later("every foe"),
    "everyone": _.later("everyone else"),
}
CHOSEN = ("ally", "foe")
"""The holder counts as an ally here."""
UNTIL = {
    "turn_end": _.later("The end of a turn or round"),
    "go_start": _.later("The start of the bearer's go"),
    "go_end": _.later("The end of the bearer's go"),
    "giver_go": _.later("The start of the giver's go"),
    "used": _.later("It has applied"),
}
"""What `lasts` counts."""
LASTS = Whole(0, 99)


def _read_sheet(value: object) -> Pairs[str]:
    return Pairs.parse(value, Text().read)


@dataclass(frozen=True, kw_only=True)
class Effect:
    """A game's `Vocabulary` reads `when`, `only_if`, `does` and `amount`, in its own words."""

    when: str = key(Text(), _.later("When"))
    whose: str = key(OneOf(WHOSE), _.later("Whose"), "own")
    only_if: Conditions | None = key(Text(), _.later("Only if"), None, spellings="if condition 条件 조건")
    does: str = key(Text(), _.later("Does"))
    what: str = key(Text(), _.later("What"), "")
    amount: Amount | None = key(Text(), _.later("Amount"), None)
    to: str = key(OneOf(TARGETS), _.later("To whom"), "")
    lasts: int = key(LASTS, _.later("Lasts"), 0)
    until: str = key(OneOf(UNTIL), _.later("Until"), "")
    stacks: bool = key(Flag(), _.later("Adds up when repeated"), False)
    sheet: Pairs[str] | None = key(Parsed(_read_sheet), _.later("Stats of the summoned"), None)

    @property
    def has_duration(self) -> bool:
        return bool(self.lasts or self.until)

    @property
    def is_direct(self) -> bool:
        """Whether a modifier bears on what is under way, and is not left on someone for later."""
        return not (self.to or self.has_duration)

    @property
    def amounts(self) -> list[Amount]:
        return [*filter(None, [self.amount]), *(self.only_if.amounts if self.only_if else ())]
