"""An attack, in the order of the game's chart: cards and skills, attacker first."""

from dataclasses import dataclass

from threefronts.rules.cards import formulas
from threefronts.rules.cards.choices import COVER, SKILL, SOURCE, Source
from threefronts.rules.cards.clash import attack_with, defense_with, suit_formula
from threefronts.rules.cards.class_skills import Play, hand_plays, skill_options
from threefronts.rules.cards.deck import IS_FACE, JOKER
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.hands import draw, play_card
from threefronts.rules.cards.moves import AnyAttack, FromHand, LineSpell, UseSkills
from threefronts.rules.cards.reach import behind, just_behind, protectors
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.table import Table

FUMBLE_XP = 2


@dataclass(slots=True)
class Hit:
    """A result that waits until the whole group has acted."""

    attacker: int
    target: int
    damage: int
    extra_hate: int = 0
    unnoticed: bool = False


def attack(state: CardsState, table: Table, who: int, move: AnyAttack) -> list[Hit]:
    target, line = move.target, isinstance(move, LineSpell)
    rule = "cards.line-magic" if line else "cards.attack"
    table.note("attack", rule, who=who, target=target, type=move.type, line=line)
    if move.type == "magic" and not state.roster[who].casts:
        table.note("no-spell", "cards.no-magic", who=who)
    state.showing, blow, hits = {}, Play(who, "attack", move.type, target), []
    _lay_card(state, table, blow)
    if blow.card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0 if state.roster[who].is_enemy else FUMBLE_XP)
    else:
        others, extra_hate, unnoticed = behind(state.layout, target) if line else [], 0, False
        for skill in blow.skills:
            others = others or (just_behind(state.layout, target) if skill.behind else [])
            extra_hate += skill.hate
            unnoticed = unnoticed or _is_unnoticed(state, table, blow, skill)
        for victim in filter(state.is_standing, (target, *others)):
            if victim != target:
                table.note("also", rule if line else "cards.known-skills", target=victim)
            guard = _defend(state, table, blow, victim)
            damage = _compare(state, table, blow, guard) if state.hp[guard.who] else 0
            if damage or extra_hate:
                hits.append(Hit(who, guard.who, damage, extra_hate, unnoticed))
    state.discards.append(blow.card)
    return hits


def _defend(state: CardsState, table: Table, blow: Play, victim: int) -> Play:
    """The victim's card, or that of an ally who steps in for the target of a weapon."""
    guard, source = Play(victim, "defense", blow.type, blow.who), None
    allies = protectors(state.layout, victim) if victim == blow.other and blow.type == "physical" else ()
    for ally in allies and state.by_preference(allies):
        cover = Play(ally, "cover", blow.type, victim)
        if hand_plays(state, cover) and isinstance(move := table.choose(COVER, ally, cover), FromHand):
            table.note("cover", "cards.known-skills", who=ally, ally=victim)
            guard.who, source = ally, move
            break
    _lay_card(state, table, guard, source)
    state.discards.append(guard.card)
    return guard


def _lay_card(state: CardsState, table: Table, play: Play, source: Source | None = None) -> None:
    """From the hand if a skill allows that, or else from the deck; then any skills that go with it."""
    who = play.who
    if not source and hand_plays(state, play):
        source = table.choose(SOURCE, who, play)
    if isinstance(source, FromHand) and source.skill:
        play.add(skill := state.roster[who].skills[source.skill])
        play.card = card = play_card(state, table, source.card, play.use, who, skill.fits)
        table.note("from-hand", "cards.hand-skills", who=who, card=card, skill=skill.name)
    else:
        play.card = card = draw(state, table, play.use, who)
        formula = suit_formula(play.use, play.type, card).name if card < JOKER else None
        table.note("card", f"cards.{play.use}", who=who, card=card, formula=formula)
    state.showing[who] = card
    if skill_options(state, play).usable and isinstance(use := table.choose(SKILL, who, play), UseSkills):
        for name in use.names:
            play.add(state.roster[who].skills[name])
            table.note("skill", "cards.class-skills", who=who, skill=name)


def _compare(state: CardsState, table: Table, blow: Play, guard: Play) -> int:
    """The damage."""
    target, halved = guard.who, is_halved(state, guard.who)
    if guard.card >= JOKER:
        table.note("dropped-guard", "cards.fumble", who=target)
    elif target in state.fleeing and not halved:
        table.note("getaway", "cards.known-skills", who=target)
    attacker, defender, barrier = state.roster[blow.who], state.roster[target], state.barrier[target]
    attack = attack_with(attacker, blow.type, blow.card, IS_FACE[guard.card], blow.bonus)
    defense = defense_with(defender, blow.type, guard.card, IS_FACE[blow.card], guard.bonus, barrier, halved)
    damage = formulas.damage.worked(attack.result, defense.result)
    table.note("clash", "cards.damage", *attack.sums, *defense.sums, damage, target=target)
    return damage.result


def _is_unnoticed(state: CardsState, table: Table, blow: Play, skill: Skill) -> bool:
    """A distraction hides an attack made with a skill of its own class."""
    for distraction in state.roster[blow.who].by_effect["distract"]:
        if distraction.fits(blow.card) and fold(skill.job) == fold(distraction.job):
            table.note("unnoticed", "cards.known-skills", who=blow.who, skill=distraction.name)
            return True
    return False
