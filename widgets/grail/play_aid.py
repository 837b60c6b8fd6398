"""For paper: the faction clock, and the formulas of the rules summary."""

from markupsafe import Markup

from threefronts.rules.grail import formulas
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, factions_in, last_turn
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.strike import ambush_strike, strike_of
from threefronts.rules.language import Catalog
from threefronts.widgets.grail.marks import dial
from threefronts.widgets.kit.controls import data_table
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

_TURNS_WITH_NO_LIMIT = 6
_MOST_CHARACTER_LINES = 22
_FACTIONS_LISTED = range(2, 9)


def play_aid(encounter: GrailEncounter) -> tuple[str, Child]:
    return _("Faction clock"), _faction_clock(encounter)


def _faction_clock(encounter: GrailEncounter) -> Markup:
    """A line for each faction, and for each character too if the page has room."""
    factions, last = factions_in(encounter), last_turn(encounter)
    turns = range(1, (last or _TURNS_WITH_NO_LIMIT) + 1)
    has_room = len(encounter.combatants) + len(factions) <= _MOST_CHARACTER_LINES
    lines = []
    for faction, members in factions.items():
        alliance = encounter.combatants[members[0]].alliance
        name = (
            _("{faction} (alliance: {alliance})", faction=faction, alliance=alliance) if alliance else faction
        )
        lines.append(_line(name, _("Initiative"), turns, "tf-grail-paper-faction"))
        if has_room:
            for combatant in (encounter.combatants[who] for who in members):
                name = _("{name}, {hp} HP", name=combatant.name, hp=combatant.hp)
                lines.append(_line(name, _("☐ Done ☐ Go lost"), turns))
    tops = (tag("th", dial(last, n - 1, n), _("Turn {turn}", turn=n), scope="col") for n in turns)
    limit = _("The scene ends after turn {turn}.", turn=last) if last else _("This fight has no turn limit.")
    return tag(
        ".tf-grail-paper",
        tag("p", limit, " ", _("Roll initiative every turn. An ambush phase does not move the clock.")),
        tag("table", tag("thead", tag("tr", tag("td"), tops)), tag("tbody", lines)),
    )


def _line(name: str, cell: str, turns: range, look: str | None = None) -> Markup:
    return tag("tr", tag("th", name, scope="row"), (tag("td", cell) for _turn in turns), class_=look)


def limit_table(roundings: dict[str, Child]) -> Markup:
    rows = (
        [label, *(formulas.TURN_LIMITS[rounding](count) for count in _FACTIONS_LISTED)]
        for rounding, label in roundings.items()
    )
    return data_table(_("Turn limit"), [_("Factions"), *_FACTIONS_LISTED], rows)


def summary_extras(rulings: Rulings) -> Child:
    strikes, ambush = (
        [strike_of(rulings, attack) for attack in BASIC_ATTACKS.values()],
        ambush_strike(rulings),
    )
    shown = (
        formulas.INITIATIVES[rulings.check_dice],
        *(check.formula for strike in strikes for check in (strike.check, strike.defense)),
        *(strike.damage.formula for strike in strikes),
        formulas.trooper_damage,
        formulas.flee_check,
        ambush.check.formula,
    )
    return [
        not rulings.no_limit and limit_table({rulings.turn_rounding: _("Turns")}),
        tag("p", _("Every check rolls {dice}.", dice=rulings.dice)),
        [Markup(formula.typeset()) for formula in dict.fromkeys(shown)],
    ]
