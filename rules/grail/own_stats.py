"""Whether the stats that a group's own formulas name are the ones that its combatants have."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import nearest_to_a_slip
from threefronts.rules.grail.own_rule import STAND_IN, meaning, needs_another_name, reserved_words
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import OWN_RULE
from threefronts.rules.grail.strike import own_stats_in_use
from threefronts.rules.language import Catalog, comma

_ = Catalog(__name__)


def check_own_stats(encounter: GrailEncounter) -> None:
    """A stat that nobody has is no fault in itself: a reader's formulas apply to the book's samples too."""
    texts = [text for name in OWN_RULE if (text := getattr(encounter.rulings, name)) != STAND_IN]
    reserved, in_use = set[str]().union(*map(reserved_words, texts)), own_stats_in_use(encounter.rulings)
    lacking = _lacking(encounter)
    for who, combatant in enumerate(encounter.combatants):
        for typed in (typed for typed, _value in combatant.own_stats.items if meaning(typed) not in in_use):
            if meaning(typed) in reserved:
                raise InputError(needs_another_name(typed).problem, key="own_stats", who=who)
            if near := nearest_to_a_slip(typed, lacking):
                message = _.later(
                    "A formula uses “{word}”, which nobody has, and {name} has “{near}”. "
                    "Spell them alike, or give someone “{word} 0”."
                )
                problem = message(word=near, name=combatant.name, near=typed)
                raise InputError(problem, rule="grail.own-rule", key="own_stats", who=who)


def remark_on_own_stats(encounter: GrailEncounter) -> str:
    words = comma().join(_lacking(encounter))
    return words and _("Your formulas use what nobody here has, which counts as 0: {words}.", words=words)


def _lacking(encounter: GrailEncounter) -> list[str]:
    had = {meaning(typed) for one in encounter.combatants for typed, _value in one.own_stats.items}
    return [typed for word, typed in own_stats_in_use(encounter.rulings).items() if word not in had]
