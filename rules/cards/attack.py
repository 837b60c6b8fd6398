"""An attack, in the order of the game's chart: cards and skills, attacker first."""

from collections.abc import Sequence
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
from threefronts.rules.cards.state import CardsState, Shown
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


@dataclass(slots=True)
class _Laid:
    """A card on the table, and what the skills that go with it add up to."""

    who: int
    card: int
    skills: list[Skill]
    bonus: int = 0
    hate: int = 0
    behind: bool = False

    def add(self, skill: Skill) -> None:
        self.skills.append(skill)
        self.bonus += skill.bonus
        self.hate += skill.hate
        self.behind |= skill.behind


def attack(state: CardsState, table: Table, who: int, move: AnyAttack) -> list[Hit]:
    target, line = move.target, isinstance(move, LineSpell)
    rule = "cards.line-magic" if line else "cards.attack"
    table.note("attack", rule, who=who, target=target, type=move.type, line=line)
    if move.type == "magic" and not state.roster[who].casts:
        table.note("no-spell", "cards.no-magic", who=who)
    state.showing = []
    blow = _lay_card(state, table, who, Play("attack", move.type, target))
    hits = []
    if blow.card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0 if state.roster[who].is_enemy else FUMBLE_XP)
    else:
        unnoticed = _is_unnoticed(state, table, blow)
        for victim in (target, *_others_struck(state, move, blow)):
            if not state.is_standing(victim):
                continue
            if victim != target:
                table.note("also", rule if line else "cards.known-skills", target=victim)
            guard = _defend(state, table, victim, Play("defense", move.type, who), is_aimed=victim == target)
            damage = _compare(state, table, move.type, blow, guard) if state.is_standing(guard.who) else 0
            if damage or blow.hate:
                hits.append(Hit(who, guard.who, damage, blow.hate, unnoticed))
    state.discards.append(blow.card)
    return hits


def _others_struck(state: CardsState, move: AnyAttack, blow: _Laid) -> Sequence[int]:
    if isinstance(move, LineSpell):
        return behind(state.layout, move.target)
    return just_behind(state.layout, move.target) if blow.behind else ()


def _defend(state: CardsState, table: Table, target: int, play: Play, is_aimed: bool) -> _Laid:
    """The target's card, or that of an ally who steps in."""
    for ally in protectors(state.layout, target) if is_aimed and play.type == "physical" else ():
        cover = Play("cover", play.type, target)
        if hand_plays(state, ally, cover) and isinstance(move := table.choose(COVER, ally, cover), FromHand):
            table.note("cover", "cards.known-skills", who=ally, ally=target)
            guard = _lay_card(state, table, ally, play, move)
            break
    else:
        guard = _lay_card(state, table, target, play)
    state.discards.append(guard.card)
    return guard


def _lay_card(state: CardsState, table: Table, who: int, play: Play, source: Source | None = None) -> _Laid:
    """From the hand if a skill allows that, or else from the deck; then any skills that go with it."""
    if not source and hand_plays(state, who, play):
        source = table.choose(SOURCE, who, play)
    if isinstance(source, FromHand) and source.skill:
        skill = state.roster[who].skills[source.skill]
        laid = _Laid(who, play_card(state, table, source.card, play.use, who, skill.fits), [])
        laid.add(skill)
        play.skill = skill.name
        table.note("from-hand", "cards.hand-skills", who=who, card=laid.card, skill=skill.name)
    else:
        laid = _Laid(who, draw(state, table, play.use, who), [])
        formula = suit_formula(play.use, play.type, laid.card).name if laid.card < JOKER else None
        table.note("card", f"cards.{play.use}", who=who, card=laid.card, formula=formula)
    play.card = laid.card
    state.showing.append(Shown(who, laid.card))
    if skill_options(state, who, play).usable and isinstance(
        use := table.choose(SKILL, who, play), UseSkills
    ):
        for name in use.names:
            laid.add(state.roster[who].skills[name])
            table.note("skill", "cards.class-skills", who=who, skill=name)
    return laid


def _compare(state: CardsState, table: Table, attack_type: str, blow: _Laid, guard: _Laid) -> int:
    """The damage."""
    target, halved = guard.who, is_halved(state, guard.who)
    if guard.card >= JOKER:
        table.note("dropped-guard", "cards.fumble", who=target)
    elif target in state.fleeing and not halved:
        table.note("getaway", "cards.known-skills", who=target)
    attacker, defender, barrier = state.roster[blow.who], state.roster[target], state.barrier[target]
    attack = attack_with(attacker, attack_type, blow.card, IS_FACE[guard.card], blow.bonus)
    defense = defense_with(
        defender, attack_type, guard.card, IS_FACE[blow.card], guard.bonus, barrier, halved
    )
    damage = formulas.damage.worked(attack.result, defense.result)
    sums = (*attack.sums, *defense.sums, damage)
    table.note(
        "clash",
        "cards.damage",
        *sums,
        target=target,
        attack=attack.result,
        defense=defense.result,
        damage=damage.result,
    )
    return damage.result


def _is_unnoticed(state: CardsState, table: Table, blow: _Laid) -> bool:
    """A distraction hides an attack made with a skill of its own class."""
    for distraction in state.roster[blow.who].by_effect["distract"]:
        if distraction.fits(blow.card) and any(fold(s.job) == fold(distraction.job) for s in blow.skills):
            table.note("unnoticed", "cards.known-skills", who=blow.who, skill=distraction.name)
            return True
    return False
