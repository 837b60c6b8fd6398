"""An attack, in the order of the game's chart: cards and skills, attacker first."""

from collections.abc import Sequence
from typing import NamedTuple

from threefronts.rules.cards import formulas
from threefronts.rules.cards.choices import COVER, SKILL, SOURCE, Play, hand_plays, skill_options
from threefronts.rules.cards.clash import Clash, totals
from threefronts.rules.cards.deck import JOKER
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.hands import draw, play
from threefronts.rules.cards.reach import behind, just_behind, protectors
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.kinds import fold
from threefronts.rules.core.table import Move, Table

FUMBLE_XP = 2


class Hit(NamedTuple):
    """A result that waits until the whole group has acted."""

    attacker: int
    target: int
    damage: int
    extra_hate: int = 0
    unnoticed: bool = False


def attack(state: CardsState, table: Table, who: int, attack_type: str, target: int, line: bool) -> list[Hit]:
    fighter = state.fighters[who]
    if table.live:
        rule = "cards.line-magic" if line else "cards.attack"
        table.note("attack", rule, who=who, target=target, type=attack_type, line=line)
        if attack_type == "magic" and not fighter.casts:
            table.note("no-spell", "cards.no-magic", who=who)
    state.showing = []
    card, skills = _card_and_skills(state, table, who, "attack", attack_type, target)
    hits = []
    if card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0 if fighter.is_enemy else FUMBLE_XP)
    else:
        bonus, extra_hate, unnoticed = 0, 0, False
        others: Sequence[int] = behind(state, target) if line else ()
        if skills:
            for skill in skills:
                bonus += skill.bonus
                extra_hate += skill.hate
                if skill.behind and not line:
                    others = just_behind(state.layout, target)
            unnoticed = _is_unnoticed(state, table, who, card, skills)
        for victim in (target, *others):
            if table.live and victim != target:
                table.note("also", "cards.line-magic" if line else "cards.known-skills", target=victim)
            taker, damage = _defend(state, table, who, victim, attack_type, card, bonus, victim == target)
            if damage or extra_hate:
                hits.append(Hit(who, taker, damage, extra_hate, unnoticed))
    state.discards.append(card)
    return hits


def _defend(
    state: CardsState,
    table: Table,
    who: int,
    target: int,
    attack_type: str,
    card: int,
    bonus: int,
    aimed: bool,
) -> tuple[int, int]:
    """Who takes the attack, and the damage."""
    cover = _cover(state, table, target) if aimed and attack_type == "physical" else None
    source = None
    if cover:
        target, source = cover
    answer, skills = _card_and_skills(state, table, target, "defense", attack_type, who, source)
    state.discards.append(answer)
    aid = 0
    for skill in skills:
        aid += skill.bonus
    attacker, defender = state.fighters[who], state.fighters[target]
    halved = is_halved(state, target) if state.fleeing else False
    terms = attacker, defender, attack_type, card, answer, bonus, aid, state.barrier[target], halved
    if table.live:
        if answer >= JOKER:
            table.note("dropped-guard", "cards.fumble", who=target)
        elif target in state.fleeing and not halved:
            table.note("getaway", "cards.known-skills", who=target)
        table.note("clash", "cards.damage", clash=Clash(*terms))
    return target, formulas.damage.compute(*totals(terms))


def _cover(state: CardsState, table: Table, target: int) -> tuple[int, Move] | None:
    """The ally who steps in, and the hand card that it defends with."""
    for ally in protectors(state.layout, target):
        wanted = Play("cover", "physical", target)
        if ally not in state.fleeing and hand_plays(state, ally, wanted):
            move = table.choose(COVER, ally, wanted)
            if move[0] == "hand":
                table.note("cover", "cards.known-skills", who=ally, ally=target)
                return ally, move
    return None


def _card_and_skills(
    state: CardsState,
    table: Table,
    who: int,
    use: str,
    attack_type: str,
    other: int,
    source: Move | None = None,
) -> tuple[int, list[Skill]]:
    """`other` is the target or the attacker."""
    fighter = state.fighters[who]
    skilled = fighter.skills and fighter.aids[use, attack_type] and who not in state.fleeing
    if skilled and not source and fighter.hand_aids[use, attack_type]:
        wanted = Play(use, attack_type, other)
        if hand_plays(state, who, wanted):
            source = table.choose(SOURCE, who, wanted)
    skills = []
    if source and source[0] == "hand":
        skills.append(fighter.skills[source[2]])
        card = play(state, table, source[1], use, who, skills[0].fits)
        if table.live:
            table.note("from-hand", "cards.hand-skills", who=who, card=card, skill=source[2])
    else:
        card = draw(state, table, use, who)
        if table.live:
            table.note("card", f"cards.{use}", who=who, card=card, use=use, type=attack_type)
    state.showing.append((who, card))
    if skilled:
        played = skills[0] if skills else None
        if skill_options(fighter, use, attack_type, card, played and played.name)[0]:
            for name in table.choose(SKILL, who, Play(use, attack_type, other, card, played))[1:]:
                skills.append(fighter.skills[name])
                if table.live:
                    table.note("skill", "cards.class-skills", who=who, skill=name)
    return card, skills


def _is_unnoticed(state: CardsState, table: Table, who: int, card: int, skills: list[Skill]) -> bool:
    """A distraction hides an attack made with a skill of its own class."""
    for distraction in state.fighters[who].by_effect.get("distract", ()):
        if distraction.fits(card) and any(fold(skill.job) == fold(distraction.job) for skill in skills):
            table.note("unnoticed", "cards.known-skills", who=who, skill=distraction.name)
            return True
    return False
