"""An attack, in the order of the game's chart: cards and skills, attacker first."""

from dataclasses import dataclass
from functools import partial

from threefronts.rules.cards import formulas
from threefronts.rules.cards.checks import a_check, second_thoughts
from threefronts.rules.cards.choices import COVER, SKILL, SOURCE, Source
from threefronts.rules.cards.clash import attack_with, defense_formula, defense_with, suit_formula
from threefronts.rules.cards.class_skills import (
    Play,
    card_test,
    declare,
    flat_bonus,
    hand_plays,
    tags_of,
    usable_skills,
)
from threefronts.rules.cards.deck import IS_FACE, JOKER
from threefronts.rules.cards.fleeing import is_halved
from threefronts.rules.cards.hands import draw, play_card
from threefronts.rules.cards.moves import AnyAttack, Attack, FromHand, LineSpell, UseSkills
from threefronts.rules.cards.reach import behind, protectors
from threefronts.rules.cards.shape import USUAL, is_shaped, shape_of, wear_off, widened
from threefronts.rules.cards.spells import spell_for
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.targets import blow_tags, shortfall
from threefronts.rules.cards.vocabulary import RULE
from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.words import ACTION, AFTER_CHECK, BEFORE_CHECK

FUMBLE_XP = 2


@dataclass(slots=True)
class Hit:
    """A result that waits until the whole group has acted."""

    attacker: int
    target: int
    damage: int
    extra_hate: int = 0
    unnoticed: bool = False
    tags: tuple[str, ...] = ()
    """Those of the attack, if it beat the defense and effects may answer that."""
    in_use: dict[int, tuple[CommonSkill, ...]] | None = None
    """The skills that the two had declared."""


def attack(state: CardsState, table: Table, who: int, move: AnyAttack) -> list[Hit]:
    target, line = move.target, isinstance(move, LineSpell)
    rule = "cards.line-magic" if line else "cards.attack"
    table.note("attack", rule, who=who, target=target, type=move.type, line=line)
    if not isinstance(move, Attack) and (spell := spell_for(state, who, move)):
        if not line:
            table.note("skill", RULE, who=who, skill=spell.name)
        declare(state, table, who, spell, ACTION, target)
    elif move.type == "magic" and not state.roster[who].casts:
        table.note("no-spell", "cards.no-magic", who=who)
    state.showing, blow, hits = {}, Play(who, "attack", move.type, target), []
    laid = _lay_card(state, table, blow, state.first_strike)
    if blow.skills or state.survey.checks:
        _make_check(state, table, blow)
    if blow.card >= JOKER:
        table.note("fumble", "cards.fumble", who=who, xp=0 if state.roster[who].is_enemy else FUMBLE_XP)
    elif state.roster[who].far_aids and (short := shortfall(state, blow)):
        table.note("falls-short", RULE, who=who, distance=short[0], range=short[1])
    else:
        hits = _strike(state, table, blow, line)
    if state.lasting:
        wear_off(state, table, blow)
    if state.in_use:
        state.in_use = {}
    state.discards.append(laid)
    return hits


def _strike(state: CardsState, table: Table, blow: Play, is_line: bool) -> list[Hit]:
    """One attack total serves for every victim and every hit. Each is met with a defense card."""
    who, shape, hits = blow.who, USUAL, []
    victims = [blow.other, *behind(state.layout, blow.other)] if is_line else [blow.other]
    if is_shaped(state, who):
        shape = shape_of(state, table, blow)
        victims = widened(state, table, blow, victims)
    for victim in victims:
        for earlier in shape.blows:
            if not state.is_standing(victim):
                break
            if earlier:
                table.note("again", RULE, target=victim)
            elif victim != blow.other:
                table.note("also", "cards.line-magic" if is_line else "cards.known-skills", target=victim)
            guard = _defend(state, table, blow, victim)
            taker, hate = guard.who, 0 if earlier else shape.extra_hate
            margin = _compare(state, table, blow, guard) if state.hp[taker] else 0
            if margin or hate:
                hits.append(hit := Hit(who, taker, margin, hate, shape.is_unnoticed))
                if margin and state.survey.damage:
                    _before_landing(state, table, blow, hit)
            if guard.skills:
                state.in_use.pop(taker, None)
    return hits


def _before_landing(state: CardsState, table: Table, blow: Play, hit: Hit) -> None:
    """For an attack that has beaten the defense: what effects make of its damage, and need to know later."""
    hit.tags, hit.in_use = blow_tags(state, blow), state.in_use.copy()
    hit.damage = moments.before_damage(state, table, hit.attacker, hit.target, hit.damage, *hit.tags)


def _defend(state: CardsState, table: Table, blow: Play, victim: int) -> Play:
    """The victim's card, or that of an ally who steps in for the attack's target."""
    guard, source = Play(victim, "defense", blow.type, blow.who), None
    allies = protectors(state.layout, victim) if victim == blow.other else ()
    for ally in allies and state.by_preference(allies):
        cover = Play(ally, "cover", blow.type, victim, covered_from=blow.who)
        if hand_plays(state, cover) and isinstance(move := table.choose(COVER, ally, cover), FromHand):
            reveal(state, table, ally)
            table.note("cover", "cards.known-skills", who=ally, ally=victim)
            guard.who, source = ally, move
            break
    laid = _lay_card(state, table, guard, source)
    if guard.skills or state.survey.checks:
        _make_check(state, table, guard, blow)
    state.discards.append(laid)
    return guard


def _lay_card(state: CardsState, table: Table, play: Play, source: Source | None = None) -> int:
    """From the hand if a skill allows that, or else from the deck; then any skills that go with it."""
    who, skills = play.who, state.roster[play.who].skills
    if skills and not source and hand_plays(state, play):
        source = table.choose(SOURCE, who, play)
    if isinstance(source, FromHand) and source.skill:
        play.skills = (skill := skills[source.skill],)
        play.card = card = play_card(state, table, source.card, play.use, who, card_test(state, play, skill))
        table.note("from-hand", "cards.hand-skills", who=who, card=card, skill=skill.name)
        declare(state, table, who, skill, play.moment, play.other)
    else:
        play.card = card = draw(state, table, play.use, who)
        formula = suit_formula(play.use, play.type, card).name if card < JOKER else None
        table.note("card", f"cards.{play.use}", who=who, card=card, formula=formula)
    state.showing[who] = card
    if skills and usable_skills(state, play) and isinstance(use := table.choose(SKILL, who, play), UseSkills):
        for name in use.names:
            play.skills += (skills[name],)
            table.note("skill", "cards.class-skills", who=who, skill=name)
            declare(state, table, who, skills[name], play.moment, play.other)
    return card


def _make_check(state: CardsState, table: Table, play: Play, blow: Play | None = None) -> None:
    """What effects add to a card's total, and any new card that they bring. `blow` is what it opposes."""
    who, triggers = play.who, state.triggers[play.who]
    for skill in play.skills:
        if bonus := flat_bonus(state, play, skill, play.card):
            play.bonus += bonus
            play.sources += ((skill.name, bonus),)
    if BEFORE_CHECK not in triggers and AFTER_CHECK not in triggers:
        return
    tags = tags_of(state, play, play.card)
    is_fumbled = play.card >= JOKER and not (
        blow and defense_formula(state.roster[who], play.type, play.card)
    )
    if not is_fumbled or AFTER_CHECK in triggers:
        play.bonus += moments.before_check(state, table, who, play.other, *tags)
    if AFTER_CHECK in triggers:
        against = _total(state, blow, play, blow.card) if blow else None
        check, total_of = a_check(state, who, play.other, tags, against), partial(_total, state, play, blow)
        play.card, added = second_thoughts(state, table, check, play.use, play.card, total_of)
        play.bonus += added


def _total(state: CardsState, play: Play, opposed: Play | None, card: int) -> int:
    """With any card in its place. Until the defense is turned, an attacker's ace is 1."""
    fighter, against_face = state.roster[play.who], bool(opposed and IS_FACE[opposed.card])
    if play.is_attack:
        return attack_with(fighter, play.type, card, against_face, play.bonus).result if card < JOKER else 0
    barrier, halved = state.barrier[play.who], is_halved(state, play.who)
    return defense_with(fighter, play.type, card, against_face, play.bonus, barrier, halved).result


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
    table.note(
        "clash",
        "cards.damage",
        *attack.sums,
        *defense.sums,
        damage,
        target=target,
        bonuses=blow.sources + guard.sources,
    )
    return damage.result
