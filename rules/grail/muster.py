"""Whether an encounter can be fought: its factions, their alliances and their placement."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def check_encounter(encounter: GrailEncounter) -> None:
    combatants = encounter.combatants
    factions: dict[str, list[int]] = {}
    for who, combatant in enumerate(combatants):
        factions.setdefault(combatant.faction, []).append(who)
    _check_alliances(encounter, factions)
    for faction, members in factions.items():
        if all(combatants[who].role == "trooper" for who in members):
            message = _("{faction} has only troopers. Give it a Master or a Servant.", faction=faction)
            raise InputError(message, rule="grail.defeat", key="role", who=members[0])
        if all(combatants[who].row == "rear" for who in members):
            name = combatants[members[0]].name
            message = _("{faction} needs someone in front, such as {name}.", faction=faction, name=name)
            raise InputError(message, rule="grail.placement", key="row", who=members[0])
    if len({combatant.team for combatant in combatants}) < 2:
        raise InputError(_("A fight needs at least two factions that are not allied."), rule="grail.start")


def _check_alliances(encounter: GrailEncounter, factions: dict[str, list[int]]) -> None:
    for who, combatant in enumerate(encounter.combatants):
        first = encounter.combatants[factions[combatant.faction][0]]
        namesake = factions.get(combatant.alliance)
        if combatant.alliance != first.alliance:
            message = _(
                "{name} and {other} are both in {faction}, so they need the same alliance.",
                name=combatant.name,
                other=first.name,
                faction=combatant.faction,
            )
        elif namesake and not any(encounter.combatants[other].alliance for other in namesake):
            message = _(
                "The alliance of {name} has the name of the faction {faction}, which is not in it. "
                "To ally them, give both factions this alliance; otherwise rename it.",
                name=combatant.name,
                faction=combatant.alliance,
            )
        else:
            continue
        raise InputError(message, rule="grail.alliance", key="alliance", who=who)
