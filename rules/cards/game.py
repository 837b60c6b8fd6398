"""The card game as the shared machinery sees it."""

from collections.abc import Iterable, Mapping
from typing import Any

from threefronts.rules.cards import formation, odds, palette, tactics, turn
from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.fighter import CardsEncounter
from threefronts.rules.cards.fleeing import announce_flight
from threefronts.rules.cards.hands import check_hands, refill
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.skill import ATTACK_TYPES, Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.wounds import set_hp
from threefronts.rules.core.distribution import Distribution
from threefronts.rules.core.game import Game
from threefronts.rules.core.kinds import Flag, Kind, Whole
from threefronts.rules.core.odds import Attack
from threefronts.rules.core.palette import Token
from threefronts.rules.core.table import Move, Table
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

_LEVERS = {"physical": "weapon_power", "magic": "spell_mana"}
_RAISED_WITH = {"weapon_power": "weapon_speed", "spell_mana": "spell_spirit"}
_TACTICS = {"sensible": tactics.SENSIBLE, "plain": tactics.PLAIN}
_HATE_FIELD = "hate-"
"""Followed by the index of the character who is hated."""


class CardsGame(Game):
    id = "cards"
    combatant_type = Combatant
    skill_type = Skill
    rulings_type = Rulings
    attack_types = ATTACK_TYPES
    levers = _LEVERS
    raised_with = _RAISED_WITH
    tactics = _TACTICS
    step = staticmethod(turn.step)

    def check(self, encounter: CardsEncounter) -> None:
        formation.check_formation(encounter)
        check_hands(encounter)
        for skill in encounter.own_skills:
            skill.check()

    def start(self, encounter: CardsEncounter) -> CardsState:
        return CardsState(encounter)

    def correctable(self, state: CardsState, who: int) -> Mapping[str, tuple[Kind, Phrase | str, object]]:
        fighter = state.fighters[who]
        fields: dict[str, tuple[Kind, Phrase | str, object]] = {
            "hp": (Whole(0, fighter.max_hp), _.later("HP"), state.hp[who]),
            "barrier": (Whole(0, 999), _.later("Barrier"), state.barrier[who]),
        }
        if not fighter.is_enemy:
            fields["fleeing"] = (Flag(), _.later("Fleeing"), who in state.fleeing)
        for foe in fighter.foes if fighter.follows_hate else ():
            label = _("Hate for {name}", name=state.encounter.combatants[foe].name)
            fields[f"{_HATE_FIELD}{foe}"] = (Whole(0, 99999), label, state.hate[who][foe])
        return fields

    def correct(self, state: CardsState, table: Table, who: int, what: str, value: Any) -> None:
        if what.startswith(_HATE_FIELD):
            toward = int(what.removeprefix(_HATE_FIELD))
            state.hate[who][toward] = value
            table.note("correct", "cards.hate", who=who, what="hate", toward=toward, value=value)
            return
        rule = {"hp": "cards.knockout", "barrier": "cards.spells", "fleeing": "cards.flee"}[what]
        table.note("correct", rule, who=who, what=what, value=value)
        if what == "hp":
            set_hp(state, table, who, value)
            if state.phase == "bid" and not state.over:
                # Whoever was down when the last turn ended has not drawn.
                refill(state, table)
        elif what == "barrier":
            state.barrier[who] = value
        elif value:
            announce_flight(state, table, who)
        else:
            together = state.encounter.rulings.escape == "party"
            state.fleeing = [runner for runner in state.fleeing if runner != who and not together]

    def attacks(self, encounter: CardsEncounter) -> Iterable[Attack]:
        return odds.basic_attacks(encounter)

    def preview(self, state: CardsState, who: int, move: Move) -> Distribution | None:
        return odds.preview(state, who, move)

    def opening_targets(self, encounter: CardsEncounter) -> Mapping[int, int | None]:
        state = CardsState(encounter)
        attacks = (tactics.best_attack(state, fighter.who)[0] for fighter in state.fighters)
        return {who: attack[-1] if attack else None for who, attack in enumerate(attacks)}

    def strengthened(self, combatant: Combatant, by: int) -> Combatant:
        return combatant.strengthened(by)

    def places(self, encounter: CardsEncounter, combatant: Combatant) -> Iterable[Mapping[str, object]]:
        return formation.places(encounter, combatant.side, combatant.row)

    def token(self, encounter: CardsEncounter, who: int) -> Token:
        return palette.token(encounter, who)


GAME = CardsGame()
