"""The Occult game, as the shared machinery sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from threefronts.rules.core.dice import MAX_BONUS, Dice
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Flag, Kind, Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.palette import Token
from threefronts.rules.core.table import Move, Table
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult import round as rounds
from threefronts.rules.occult.choices import DONE
from threefronts.rules.occult.combatant import STAT, Combatant
from threefronts.rules.occult.declaration import declare
from threefronts.rules.occult.health import drop, raise_up, settle
from threefronts.rules.occult.odds import attack_damage, averaged, basic_attack_odds
from threefronts.rules.occult.palette import token_of
from threefronts.rules.occult.reach import in_reach
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.skill import ATTACK_TYPES, Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.statuses import STATUSES
from threefronts.rules.occult.tactics import TACTICS
from threefronts.rules.occult.validation import check_encounter

_ = Catalog(__name__)

_LEVERS = {"physical": "accuracy", "curse": "curse"}


class Occult(Game):
    id = "occult"
    combatant_type = Combatant
    skill_type = Skill
    rulings_type = Rulings
    attack_types = ATTACK_TYPES
    levers = _LEVERS
    tactics = TACTICS
    step = staticmethod(rounds.step)

    def check(self, encounter: OccultEncounter) -> None:
        check_encounter(encounter)

    def start(self, encounter: OccultEncounter) -> OccultState:
        return OccultState(encounter)

    def correctable(self, state: OccultState, who: int) -> Mapping[str, tuple[Kind, Phrase, object]]:
        sheet = state.roster.sheets[who]
        fields: dict[str, tuple[Kind, Phrase, object]] = {}
        fields["hp"] = Whole(0, sheet.hp), _.later("HP"), state.hp[who]
        if sheet.essence:
            fields["essence"] = Whole(0, sheet.essence), _.later("Essence"), state.essence[who]
        return fields | {name: (Flag(), s.label, name in state.statuses[who]) for name, s in STATUSES.items()}

    def correct(self, state: OccultState, table: Table, who: int, what: str, value: Any) -> None:
        table.note("corrected", "occult.proposal", who=who, what=what, value=value)
        if what == "essence":
            state.essence[who] = value
        elif what != "hp":
            statuses = state.statuses[who]
            state.statuses[who] = statuses | {what} if value else statuses - {what}
        elif bool(value) == bool(state.hp[who]):
            state.hp[who] = value
        else:
            if value:
                raise_up(state, who, value)
            else:
                drop(state, table, who)
            settle(state, table)

    def attacks(self, encounter: OccultEncounter) -> Iterable[Attack]:
        return basic_attack_odds(encounter)

    def preview(self, state: OccultState, who: int, move: Move) -> Distribution | None:
        """Until one target is picked, the odds are averaged over all that the attack could hit."""
        if state.actor >= 0:
            return None
        skills = state.declaration.skills if state.declaration else ()
        if skill := state.kits[who].by_move.get(move):
            skills += (skill,)
        elif move != DONE and move[0] != "target":
            return None
        declared = declare(*skills)
        if not declared.dice:
            return None
        foes = state.standing[1 - state.roster.side[who]] if declared.everyone else in_reach(state, who)
        targets = move[1:] if move[0] == "target" else foes
        return averaged([attack_damage(state, who, declared, target) for target in targets])

    def opening_targets(self, encounter: OccultEncounter) -> Mapping[int, int | None]:
        state, tactics = OccultState(encounter), TACTICS["sensible"]
        targets: dict[int, int | None] = {}
        for who, kit in enumerate(state.kits):
            declared = kit.declarations.get(tactics["action"](state, who, None))
            targets[who] = tactics["target"](state, who, declared)[1] if declared and declared.kind else None
        return targets

    def strengthened(self, combatant: Combatant, by: int) -> Combatant:
        """Points go in turn to the attack checks and to the damage rolls."""
        to_damage = by // 2

        def stat(value: int, is_used: object) -> int:
            return STAT.moved(value, by - to_damage) if is_used else value

        def damage(dice: Dice | None) -> Dice | None:
            return dice and Dice(dice.sides, min(max(dice.bonus + to_damage, -MAX_BONUS), MAX_BONUS))

        weapon, curse = combatant.weapon_damage, combatant.curse_damage
        return replace(
            combatant,
            accuracy=stat(combatant.accuracy, weapon or not curse),
            curse=stat(combatant.curse, curse or not weapon),
            weapon_damage=damage(weapon),
            curse_damage=damage(curse),
        )

    def places(self, encounter: OccultEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
        is_held = any(c.side == combatant.side and c.row == "front" for c in encounter.combatants)
        rows = dict.fromkeys([combatant.row, "front", "rear"] if is_held else ["front"])
        return [{"row": row} for row in rows]

    def token(self, encounter: OccultEncounter, who: int) -> Token:
        return token_of(encounter, who)


GAME = Occult()
