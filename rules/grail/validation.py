"""Whether an encounter can be fought: its factions, their alliances and their placement."""

from threefronts.rules.core.errors import InputError
from threefronts.rules.effects.validation import check_effects
from threefronts.rules.grail.own_stats import check_own_stats
from threefronts.rules.grail.roster import GrailEncounter, factions_in
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.vocabulary import SEALS, VOCABULARY
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def check_encounter(encounter: GrailEncounter) -> None:
    combatants = encounter.combatants
    check_alliances(encounter)
    for faction, members in factions_in(encounter).items():
        if all(combatants[who].role == "trooper" for who in members):
            raise only_troopers(faction, members[0])
        if all(combatants[who].row == "rear" for who in members):
            name = combatants[members[0]].name
            message = _("{faction} needs someone in front, such as {name}.", faction=faction, name=name)
            raise InputError(message, rule="grail.placement", key="row", who=members[0])
    if len({combatant.team for combatant in combatants}) < 2:
        raise InputError(_("A fight needs at least two factions that are not allied."), rule="grail.start")
    check_effects(encounter, VOCABULARY)
    check_own_stats(encounter)

    def is_a_seal(skill: Skill) -> bool:
        return skill.currency == SEALS and skill not in encounter.own_skills

    for who, skills in enumerate(encounter.skills):
        if combatants[who].role != "master" and any(map(is_a_seal, skills)):
            message = _("Only a Master has command seals, and {name} is not one.", name=combatants[who].name)
            raise InputError(message, rule="grail.command-seals", key="skills", who=who)


def only_troopers(faction: str, who: int) -> InputError:
    message = _("{faction} has only troopers. Give it a Master or a Servant.", faction=faction)
    return InputError(message, rule="grail.defeat", key="role", who=who)


def check_alliances(encounter: GrailEncounter) -> None:
    factions = factions_in(encounter)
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
