"""The Grail War game, as the shared machinery sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Any

from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Flag, Kind, OneOf, Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.palette import Token
from threefronts.rules.core.table import Move, Table
from threefronts.rules.grail import odds, palette, turn
from threefronts.rules.grail.combatant import ROWS, STAT, Combatant
from threefronts.rules.grail.defeat import set_hp, settle
from threefronts.rules.grail.muster import check_encounter
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.tactics import TACTICS, best_plan
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)


class GrailGame(Game):
    id = "grail"
    combatant_type = Combatant
    skill_type = Skill
    rulings_type = Rulings
    attack_types = ATTACK_TYPES
    levers = palette.LEVERS
    tactics = TACTICS
    group_key = "faction"
    caveat = _.later("Attack checks and damage are this book's stand-in, not the game's own rules.")

    def on_the_clock(self, encounter: GrailEncounter) -> bool:
        return not encounter.rulings.no_limit

    def check(self, encounter: GrailEncounter) -> None:
        check_encounter(encounter)

    def start(self, encounter: GrailEncounter) -> GrailState:
        return GrailState(encounter)

    def step(self, state: GrailState, table: Table) -> None:
        turn.step(state, table)

    def correctable(self, state: GrailState, who: int) -> Mapping[str, tuple[Kind, Phrase, object]]:
        return {
            "hp": (Whole(0, state.encounter.combatants[who].hp), _.later("HP"), state.hp[who]),
            "row": (OneOf(ROWS), _.later("Row"), "front" if state.in_front[who] else "rear"),
            "lost_go": (Flag(), _.later("Next go lost"), state.lost_go[who]),
        }

    def correct(self, state: GrailState, table: Table, who: int, what: str, value: Any) -> None:
        rule = {"hp": "grail.hit-points", "row": "grail.placement", "lost_go": "grail.covering"}[what]
        table.note("corrected", rule, who=who, what=what, value=value)
        if what == "hp":
            set_hp(state, table, who, value)
        elif what == "row":
            state.in_front[who] = value == "front"
        else:
            state.lost_go[who] = value
        settle(state, table)
        turn.advance(state, table)

    def attacks(self, encounter: GrailEncounter) -> Iterable[Attack]:
        return odds.attacks(encounter)

    def preview(self, state: GrailState, who: int, move: Move) -> Distribution | None:
        return odds.preview(state, who, move)

    def opening_targets(self, encounter: GrailEncounter) -> Mapping[int, int | None]:
        state = GrailState(encounter)
        plans = (best_plan(state, who) for who in range(len(encounter.combatants)))
        return {who: plan.target if plan else None for who, plan in enumerate(plans)}

    def strengthened(self, combatant: Combatant, by: int) -> Combatant:
        strength, magic = STAT.moved(combatant.strength, by), STAT.moved(combatant.magic, by)
        return replace(combatant, strength=strength, magic=magic)

    def places(self, encounter: GrailEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
        """Rows have no limit. A newcomer shares its faction's alliance, and fills an empty front."""
        comrades = [other for other in encounter.combatants if other.faction == combatant.faction]
        alliance = comrades[0].alliance if comrades else combatant.alliance
        rows = [combatant.row, *ROWS] if any(other.row == "front" for other in comrades) else [*ROWS]
        return [{"row": row, "alliance": alliance} for row in dict.fromkeys(rows)]

    def token(self, encounter: GrailEncounter, who: int) -> Token:
        return palette.token(encounter, who)


GAME = GrailGame()
