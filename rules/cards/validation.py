"""Whether an encounter can be fought."""

from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.vocabulary import VOCABULARY
from threefronts.rules.core.errors import InputError
from threefronts.rules.effects.validation import check_effects
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

MOST_IN_HANDS = JOKER - 2
"""An attack and its defense need two cards that are in nobody's hand."""


def check_encounter(encounter: CardsEncounter) -> None:
    _check_formation(encounter)
    check_hands(encounter)
    for skill in encounter.own_skills:
        skill.check()
    check_effects(encounter, VOCABULARY)


def _check_formation(encounter: CardsEncounter) -> None:
    taken: dict[tuple[str, int, int, int], str] = {}
    for who, one in enumerate(encounter.combatants):
        first = taken.setdefault((one.side, one.row, one.lane, one.arrives or 1), one.name)
        if first != one.name:
            problem = _.later("{first} and {second} both stand in row {row}, lane {lane}. A cell holds one.")
            message = problem(first=first, second=one.name, row=one.row, lane=one.lane)
            raise InputError(message, rule="cards.formation", key="lane", who=who)
    missing = {"party": _("The party has nobody in it."), "enemy": _("There is no enemy to fight.")}
    for side, message in missing.items():
        rows = [(one.row, who) for who, one in enumerate(encounter.combatants) if one.side == side]
        if not rows:
            raise InputError(message, rule="cards.formation", key="side")
        row, who = min(rows)
        if row > 1:
            name = encounter.combatants[who].name
            message = _("Row 1 must hold at least one fighter. Move {name} or an ally there.", name=name)
            raise InputError(message, rule="cards.front-row", key="row", who=who)


def check_hands(encounter: CardsEncounter) -> None:
    hands, size = sum(one.side == "party" for one in encounter.combatants) + 1, encounter.rulings.hand_size
    if hands * size > MOST_IN_HANDS:
        problem = _.later("{hands} hands of {size} would exhaust the deck. Set hand_size to {most} or less.")
        message = problem(hands=hands, size=size, most=MOST_IN_HANDS // hands)
        raise InputError(message, rule="cards.deck", key="hand_size")
