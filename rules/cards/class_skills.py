"""Which class skills go with a card, and which cards a skill may play from the hand."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations

from threefronts.rules.cards.clash import suit_formula
from threefronts.rules.cards.deck import JOKER, SUIT, SUITS, UNSEEN
from threefronts.rules.cards.hands import Fits, playable
from threefronts.rules.cards.moves import FromHand
from threefronts.rules.cards.reach import protectors
from threefronts.rules.cards.roster import Fighter
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState, opening
from threefronts.rules.cards.vocabulary import ATTACK_CARD, DEFENSE_CARD, RULE
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.skill_names import without_mark
from threefronts.rules.core.table import NOBODY, Refusal, Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.occasion import Application, Occasion
from threefronts.rules.effects.playbook import Trigger
from threefronts.rules.effects.price import TOO_COSTLY, against_paying, means_of, pay
from threefronts.rules.effects.standing import in_force
from threefronts.rules.effects.words import ACTION

ONE_SKILL = Refusal("one-skill", "cards.class-skills")


@dataclass(slots=True)
class Play:
    """Someone's card in an attack: what it is wanted for, and then what it is and which skills go with it."""

    who: int
    use: str
    """attack, defense or cover; or first, for an attack that is made before its turn"""
    type: str
    other: int
    """The target, the attacker, or the ally to cover."""
    card: int = UNSEEN
    skills: tuple[Skill, ...] = ()
    """The first may be the one that let it come from the hand."""
    bonus: int = 0
    sources: tuple[tuple[str, int], ...] = ()
    """Each of those skills that adds a plain number to the bonus, with the number."""
    covered_from: int = NOBODY
    """The attacker, where `other` is an ally."""

    @property
    def is_attack(self) -> bool:
        return self.use in ("attack", "first")

    @property
    def moment(self) -> str:
        return ATTACK_CARD if self.is_attack else DEFENSE_CARD

    @property
    def foe(self) -> int:
        return self.covered_from if self.use == "cover" else self.other


def attack_tags(state: CardsState, attacker: int, attack_type: str) -> tuple[str, ...]:
    return ("attack", *_kind_of_attack(state, attacker, attack_type))


def _kind_of_attack(state: CardsState, attacker: int, attack_type: str) -> tuple[str, ...]:
    """A skill that is ranged makes it so, whatever the weapon."""
    if attacker == NOBODY:
        return (attack_type,)
    tags = state.roster[attacker].tags[attack_type]
    if attacker in state.in_use and "ranged" in moments.with_skills(state, (), attacker):
        return tuple(tag for tag in tags if tag != "melee")
    return tags


def tags_of(state: CardsState, play: Play, card: int) -> tuple[str, ...]:
    """What a condition may ask of a check: its use, the kind of attack, and the card's suit and formula."""
    kind = _kind_of_attack(state, play.who if play.is_attack else play.foe, play.type)
    return _card_tags("attack" if play.is_attack else "defense", play.type, card) + kind


@remembered
def _card_tags(use: str, attack_type: str, card: int) -> tuple[str, ...]:
    if not 0 <= card < JOKER:
        return (use,)
    return use, SUITS[SUIT[card]], suit_formula(use, attack_type, card).name


def applies(state: CardsState, skill: Skill, occasion: Occasion) -> bool:
    """Whether its conditions let it be declared."""
    holder, foe = occasion.who, occasion.other
    for effect in skill.gates[occasion.moment]:
        target = foe if effect.to in ("other", "foe", "foes") else holder
        if (
            not effect.only_if
            or Application(state, occasion, Trigger(holder, skill.name, ()), effect, target).holds()
        ):
            return True
    return False


def _bonus_if_usable(state: CardsState, skill: Skill, occasion: Occasion) -> int | None:
    if not applies(state, skill, occasion):
        return None
    trigger = Trigger(occasion.who, skill.name, ())
    found = [
        Application(state, occasion, trigger, e, occasion.who) for e in skill.flat_bonuses[occasion.moment]
    ]
    return sum(int(each.mean()) for each in found if each.holds())


@remembered
def _bonus_by_tags(fighter: Fighter, name: str, moment: str, tags: tuple[str, ...]) -> int | None:
    state, occasion = opening(fighter.encounter), Occasion(moment, fighter.who, NOBODY, tags)
    return _bonus_if_usable(state, fighter.encounter.skill(name), occasion)


def flat_bonus(state: CardsState, play: Play, skill: Skill, card: int) -> int | None:
    """What a skill adds to a card's total. None if its conditions do not let it be declared."""
    tags = tags_of(state, play, card)
    if state.in_use:
        tags = moments.with_skills(state, tags, play.who, play.foe)
    if skill.asks_only_of_the_card:
        return _bonus_by_tags(state.roster[play.who], skill.name, play.moment, tags)
    return _bonus_if_usable(state, skill, Occasion(play.moment, play.who, play.foe, tags))


def flat_bonuses(state: CardsState, play: Play, card: int) -> int:
    """Of the skills that are in use with it."""
    return sum([flat_bonus(state, play, skill, card) or 0 for skill in play.skills])


def goes_with(state: CardsState, play: Play, skill: Skill, card: int) -> bool:
    if not skill.fits(card) or (skill.has_price and price_refusal(state, play.who, skill)):
        return False
    return flat_bonus(state, play, skill, card) is not None


def price_refusal(state: CardsState, who: int, skill: Skill) -> Refusal | None:
    reason = skill.has_price and against_paying(state, who, skill)
    return Refusal(reason, RULE, {"who": who, "skill": skill.name}) if reason else None


def hand_skills(state: CardsState, play: Play) -> Sequence[Skill]:
    skills = state.roster[play.who].hand_aids[play.use]
    if not skills or play.who in state.fleeing:
        return ()
    return () if play.use == "cover" and play.who not in protectors(state.layout, play.other) else skills


def card_test(state: CardsState, play: Play, skill: Skill) -> Fits:
    return lambda card: goes_with(state, play, skill, card)


def hand_plays(state: CardsState, play: Play) -> list[FromHand]:
    plays = []
    for skill in hand_skills(state, play):
        if playable(state, play.who, skill.fits):
            plays += [
                FromHand(card, skill.name)
                for card in playable(state, play.who, card_test(state, play, skill))
            ]
    return plays


def usable_skills(state: CardsState, play: Play) -> list[Skill]:
    """For a card that is on the table: those that it allows, beside any that brought it from the hand."""
    fitting = state.roster[play.who].aids_by_suit[play.moment][SUIT[play.card]]
    if not fitting or play.who in state.fleeing:
        return []
    return [
        skill
        for skill in fitting
        if (not play.skills or not link_refusal(state, play, play.skills[0], skill))
        and goes_with(state, play, skill, play.card)
    ]


def skill_sets(state: CardsState, play: Play, usable: Sequence[Skill]) -> list[tuple[Skill, ...]]:
    """Each skill or linked pair that may be declared."""
    pairs = () if play.skills or len(usable) < 2 else combinations(usable, 2)
    return [(skill,) for skill in usable] + [pair for pair in pairs if not link_refusal(state, play, *pair)]


def link_refusal(state: CardsState, play: Play, first: Skill, second: Skill) -> Refusal | None:
    """Why two skills cannot go with one card."""
    if "link" not in state.triggers[play.who]:
        return ONE_SKILL
    # A skill that names no class may be of any.
    named = [set(skill.tag_words) for skill in (first, second) if skill.job]
    classes = [*set.intersection(*named)] if named else state.roster[play.who].classes
    links = list(suited(state, play, "link", classes))
    if not links or without_mark(first)[0] == without_mark(second)[0]:
        could_link = any(link.fits(play.card) for link in state.roster[play.who].by_verb["link"])
        return Refusal("link-class", "cards.known-skills") if could_link else ONE_SKILL
    if loner := next((skill for skill in (first, second) if not skill.linkable), None):
        return Refusal("unlinkable", "cards.known-skills", {"skill": loner.name})
    areas = [
        effect.what for skill in (first, second) for effect in skill.all_effects if effect.does == "area"
    ]
    # A link that names no class joins any two skills, so long as they agree on the area.
    if "area" in first.verbs & second.verbs and (len(set(areas)) > 1 or all(k.effect.what for k in links)):
        return Refusal("two-areas", "cards.known-skills")
    return _joint_price_refusal(state, play, first, second)


def _joint_price_refusal(state: CardsState, play: Play, first: Skill, second: Skill) -> Refusal | None:
    if play.skills or not (first.cost and second.cost and first.currency == second.currency != ""):
        return None
    means = means_of(state, play.who, first.currency)
    facts = {"who": play.who, "skill": second.name}
    return Refusal(TOO_COSTLY, RULE, facts) if first.cost + second.cost > means else None


def suited(state: CardsState, play: Play, does: str, tags: Sequence[str]) -> Iterator[Application]:
    """Standing effects that ask for no declaring, but whose skill may ask for a suit."""
    skills = state.roster[play.who].skills
    for each in in_force(state, play.who, does, play.foe, tags):
        skill = None if each.trigger.borne else skills.get(each.trigger.source)
        if not skill or skill.held_suit == "any" or skill.fits(play.card):
            yield each


def can_use(state: CardsState, who: int, skill: Skill, other: int) -> bool:
    """As an action, on a foe or an ally."""
    if skill.has_price and price_refusal(state, who, skill):
        return False
    return not skill.effects or applies(state, skill, Occasion(ACTION, who, other))


def declare(state: CardsState, table: Table, who: int, skill: Skill, moment: str, other: int) -> None:
    if skill.has_price:
        pay(state, table, who, skill)
    moments.put_in_use(state, table, who, skill, moment, other)
