"""Names of sides and alliances that may not mean what they seem to."""

from collections.abc import Iterator

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.registry import game_of
from threefronts.rules.files.report import Remarks, quoted
from threefronts.rules.files.spellings import is_nobody, name_form
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_DISTINCT = _.later("These are spelled nearly alike, but count as different: {items}.")
_ALLYING = _.later(
    "These count as names, and put all who have them on one team: {items}. For none, leave it out."
)


def look_alikes(encounter: AnyEncounter) -> Iterator[str]:
    """Each set of names that a sheet would take for one."""
    game = game_of(encounter)
    spellings: dict[str, dict[str, None]] = {}
    for key in (game.group_key, *game.allied_by):
        for combatant in encounter.combatants:
            if name := getattr(combatant, key):
                spellings.setdefault(name_form(name), {})[quoted(name)] = None
    return (" / ".join(names) for names in spellings.values() if len(names) > 1)


def remark_on_groups(encounter: AnyEncounter, remarks: Remarks) -> None:
    """For a file whose text is taken to the letter."""
    for names in look_alikes(encounter):
        remarks.add(_DISTINCT, names)
    for key in game_of(encounter).allied_by:
        for combatant in encounter.combatants:
            if is_nobody(name := getattr(combatant, key)):
                remarks.add(_ALLYING, quoted(name))
