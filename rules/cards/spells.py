"""The skills that are an action with a procedure of the game's: attacks, healing and barriers."""

from threefronts.rules.cards import moves
from threefronts.rules.cards.class_skills import can_use
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.words import ACTION

VERBS = {moves.LineSpell: "line_spell", moves.Heal: "healing_spell", moves.Barrier: "barrier_spell"}

Spell = moves.LineSpell | moves.SkillAttack | moves.Support


def spells_for(state: CardsState, who: int, move: Spell) -> list[Skill]:
    fighter = state.roster[who]
    if isinstance(move, moves.SkillAttack):
        return [fighter.skills[move.skill]]
    return fighter.by_verb[VERBS[type(move)]]


def spell_for(state: CardsState, who: int, move: Spell) -> Skill | None:
    """The strongest that can be used."""
    other = move.ally if isinstance(move, moves.Support) else move.target
    usable = [skill for skill in spells_for(state, who, move) if can_use(state, who, skill, other)]
    if len(usable) > 1 and isinstance(move, moves.Support):
        return max(usable, key=lambda skill: (strength(state, who, skill, move).mean(), -skill.cost))
    return usable[0] if usable else None


def strength(state: CardsState, who: int, skill: Skill, move: moves.Support) -> Application:
    """The effect whose amount a healing or barrier spell adds to its card."""
    effect = next(effect for effect in skill.all_effects if effect.does == VERBS[type(move)])
    return Application(
        state, Occasion(ACTION, who, move.ally), Trigger(who, skill.name, (effect,)), effect, move.ally
    )
