"""Why a move is not allowed. Each function gives None for one that is."""

from dataclasses import asdict

from threefronts.rules.cards.class_skills import Play, goes_with, price_refusal
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.formation import STEPS, goal_row
from threefronts.rules.cards.hate import Prey
from threefronts.rules.cards.health import missing_hp
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.moves import AnyAttack
from threefronts.rules.cards.reach import distance_between, in_reach
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.spells import Spell, spell_for, spells_for
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.table import Refusal


def bid_refusal(card: int) -> Refusal | None:
    return Refusal("joker-bid", "cards.initiative") if card >= JOKER else None


def flight_refusal(state: CardsState, who: int) -> Refusal | None:
    may_announce = state.encounter.rulings.escape == "individual" or who == state.layout.holders[0]
    return None if may_announce else Refusal("party-stays", "cards.escape")


def reach_refusal(layout: Layout, who: int, attack: AnyAttack, more: int = 0) -> Refusal | None:
    attack_range = layout.range_of(who, attack.type) + more
    if attack.target in in_reach(layout, who, attack_range):
        return None
    if attack.target in layout.hidden:
        return Refusal("hidden", RULE, {"who": attack.target})
    facts = {"distance": distance_between(layout, who, attack.target).result, "range": attack_range}
    return Refusal("too-far", "cards.magic-range" if attack.type == "magic" else "cards.reach", facts)


def spell_refusal(state: CardsState, who: int, move: Spell) -> Refusal | None:
    if spell_for(state, who, move):
        return None
    skill = spells_for(state, who, move)[0]
    return price_refusal(state, who, skill) or Refusal("unmet", RULE, {"skill": skill.name})


def skill_refusal(state: CardsState, play: Play, skill: Skill, card: int) -> Refusal | None:
    if goes_with(state, play, skill, card):
        return None
    if skill.farthest and (apart := state.figure(play.who, "distance", play.foe)) > skill.farthest:
        return Refusal("too-far", "cards.known-skills", {"distance": apart, "range": skill.farthest})
    refusal = suit_refusal(skill, card) or price_refusal(state, play.who, skill)
    return refusal or Refusal("unmet", RULE, {"skill": skill.name})


def hate_refusal(who: int, prey: Prey | None) -> Refusal | None:
    """For an attack on anyone but the prey."""
    return Refusal("hate", prey.rule, {"who": who, **asdict(prey)}) if prey else None


def healing_refusal(state: CardsState, ally: int) -> Refusal | None:
    return None if missing_hp(state, ally) else Refusal("unhurt", "cards.spells", {"who": ally})


def step_refusal(state: CardsState, who: int, direction: str) -> Refusal | None:
    """Moves that allies have declared at the same moment count as made."""
    row, lane = state.row[who] + STEPS[direction], state.lane[who]
    if not 1 <= row <= 3:
        return Refusal("off-grid", "cards.formation")
    goals = {ally: goal_row(state, ally) for ally in state.layout.allies(who) if ally != who}
    for ally, goal in goals.items():
        if state.lane[ally] == lane and row in (goal, state.row[ally]):
            return Refusal("occupied", "cards.move", {"by": ally})
    return None if row == 1 or 1 in goals.values() else Refusal("front-row", "cards.front-row")


def suit_refusal(skill: Skill, card: int) -> Refusal | None:
    facts = {"skill": skill.name, "suit": skill.held_suit}
    return None if skill.fits(card) else Refusal("wrong-suit", "cards.class-skills", facts)
