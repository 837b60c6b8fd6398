"""How fighters choose when nobody chooses for them. Monsters follow hate under all of them."""

from math import inf

from threefronts.rules.cards import choices, moves, refusals
from threefronts.rules.cards.class_skills import Play, hand_plays, skill_sets, usable_skills
from threefronts.rules.cards.deck import UNSEEN, full_deck
from threefronts.rules.cards.hands import playable
from threefronts.rules.cards.hate import prey_of
from threefronts.rules.cards.layout import Layout
from threefronts.rules.cards.moves import (
    Action,
    AnyAttack,
    Attack,
    FromDeck,
    FromHand,
    LineSpell,
    NoSkill,
    Pass,
)
from threefronts.rules.cards.odds import damage_odds
from threefronts.rules.cards.reach import behind, in_reach
from threefronts.rules.cards.roster import CardsEncounter, Fighter
from threefronts.rules.cards.spells import spell_for
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.worth import BADLY_HURT, DAMAGE_A_POINT, skill_worth
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.scenario import opening_state, target_weight
from threefronts.rules.core.table import Tactics
from threefronts.rules.effects import tactics as effects
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.effects.words import ACTION

_GOOD_CARD = 8
"""The least number that beats an average draw."""
_A_SUIT = 0.25
"""The chance that a card from the deck has the one that a skill needs."""
_FEEBLE = 1.5
"""Mean damage below which an attack is worth less than a barrier."""

_Means = list[tuple[int, float]]
"""Each victim of an attack, the target first, with the mean damage to it."""


@remembered
def mean_damage(attacker: Fighter, target: Fighter, attack_type: str) -> float:
    return float(damage_odds(attacker, target, attack_type).mean)


def _number(state: CardsState, who: int, card: int) -> int:
    return 0 if card == UNSEEN else state.roster[who].numbers[False][card]


@remembered
def _worth_as_bid(fighter: Fighter) -> dict[int, int]:
    """Of each card that may be laid."""
    cards = (UNSEEN, *full_deck(fighter.rulings.jokers))
    return {card: fighter.bid_numbers[card] for card in cards if not refusals.bid_refusal(card)}


@remembered
def _worth_keeping(fighters: tuple[Fighter, ...], will_heal: bool) -> dict[int, int]:
    """The good cards that a spell or a skill of theirs could use, with their best numbers."""
    worths: dict[int, int] = {}
    for fighter in fighters:
        uses = [skill for skills in fighter.hand_aids.values() for skill in skills]
        heals = will_heal and fighter.by_verb["healing_spell"]
        for card, number in enumerate(fighter.numbers[False]):
            if number >= _GOOD_CARD and (heals or any(skill.fits(card) for skill in uses)):
                worths[card] = max(number, worths.get(card, 0))
    return worths


@remembered
def _skilled_sharers(layout: Layout, who: int) -> tuple[Fighter, ...]:
    """Those with skills who play from this fighter's hand, and still stand."""
    sharers = (layout.roster[one] for one in layout.allies(who) if one in layout.roster[who].shares_hand)
    return tuple(fighter for fighter in sharers if fighter.skills)


@remembered
def _has_a_healer(fighters: tuple[Fighter, ...]) -> bool:
    return any(fighter.by_verb["healing_spell"] for fighter in fighters)


def _best_card(hand: list[int], worths: dict[int, int], but: int | None = None) -> int | None:
    best = None
    for card in hand:
        if card in worths and card != but and (best is None or worths[card] > worths[best]):
            best = card
    return best


def _bid_highest(state: CardsState, who: int, about: None) -> moves.Bid | FromDeck:
    card = _best_card(state.hand(who), _worth_as_bid(state.roster[who]))
    return FromDeck() if card is None else moves.Bid(card)


def _bid_keeping_a_card(state: CardsState, who: int, about: None) -> moves.Bid | FromDeck:
    """Keep the best card that a spell or a skill could use this turn."""
    hand, sharers = state.hand(who), _skilled_sharers(state.layout, who)
    will_heal = _has_a_healer(sharers) and bool(_patients(state, who))
    keep = _best_card(hand, _worth_keeping(sharers, will_heal))
    card = _best_card(hand, _worth_as_bid(state.roster[who]), keep)
    return _bid_highest(state, who, None) if card is None else moves.Bid(card)


def _patients(state: CardsState, who: int) -> list[int]:
    """The badly hurt allies whom nobody is healing already, the worst first."""
    # The last one standing cannot win by healing.
    if len(allies := state.layout.allies(who)) == 1:
        return []
    left = {
        ally: share for ally in allies if (share := state.hp[ally] / state.roster[ally].max_hp) <= BADLY_HURT
    }
    untended = [ally for ally in left if moves.Heal(ally) not in state.plans.values()]
    return sorted(state.by_preference(untended), key=left.__getitem__) if untended else []


def _patient(state: CardsState, who: int) -> int | None:
    """Healers who act together share out the patients by preference, whoever declares first."""
    if not state.roster[who].by_verb["healing_spell"] or not (patients := _patients(state, who)):
        return None
    undeclared = [one for one in state.acting if one not in state.plans and state.can_act(one)]
    healers = {
        one
        for one in undeclared
        if one in state.roster[who].allies and state.roster[one].by_verb["healing_spell"]
    }
    place = state.by_preference({who, *healers}).index(who)
    return (
        patients[place]
        if place < len(patients) and spell_for(state, who, moves.Heal(patients[place]))
        else None
    )


@remembered
def _weighed_attacks(layout: Layout, who: int, prey: int | None) -> list[tuple[AnyAttack, _Means]]:
    """Each legal attack, as a line spell wherever that covers more."""
    roster, legal = layout.roster, choices.attacks_in_reach(layout, who, prey)
    weighed: list[tuple[AnyAttack, _Means]] = []
    for attack in legal:
        if isinstance(attack, Attack):
            line = LineSpell(attack.target)
            others = behind(layout, line.target) if attack.type == line.type and line in legal else []
            means = [(v, mean_damage(roster[who], roster[v], attack.type)) for v in (attack.target, *others)]
            weighed.append((line if others else attack, means))
    return weighed


def _weighed_now(state: CardsState, who: int) -> list[tuple[AnyAttack, _Means]]:
    """Each legal attack of a fighter whose skills have a say in that, less any price."""
    roster, layout, weighed = state.roster, state.layout, []
    for attack in _legal_attacks(state, who):
        target = attack.target
        victims = (target, *(behind(layout, target) if isinstance(attack, LineSpell) else ()))
        means = [(victim, mean_damage(roster[who], roster[victim], attack.type)) for victim in victims]
        if not isinstance(attack, Attack) and (spell := spell_for(state, who, attack)):
            worth = skill_worth(state, Play(who, "attack", attack.type, target), spell, ACTION, UNSEEN)
            means[0] = target, means[0][1] + worth * DAMAGE_A_POINT
        elif refusals.reach_refusal(layout, who, attack):
            means[0] = target, means[0][1] * _A_SUIT
        weighed.append((attack, means))
    return weighed


def _legal_attacks(state: CardsState, who: int) -> list[AnyAttack]:
    if state.first_strike:
        return [*choices.first_strikes(state, who, state.first_strike)]
    return [attack for attack, refusal in choices.attack_offers(state, who) if not refusal]


def _best_attacks(state: CardsState, who: int) -> list[tuple[AnyAttack, float]]:
    """All that take the greatest share of their victims' HP, each with its mean damage to the target."""
    if state.first_strike or state.roster[who].attacks_vary:
        weighed = _weighed_now(state, who)
    else:
        prey = prey_of(state, who)
        weighed = _weighed_attacks(state.layout, who, prey.target if prey else None)
    best, best_share = [], -inf
    for attack, means in weighed:
        share = 0.0
        for victim, mean in means:
            share += mean / state.hp[victim] * (target_weight(state, who, victim) if state.is_staged else 1)
        if share > best_share:
            best, best_share = [(attack, means[0][1])], share
        elif share == best_share:
            best.append((attack, means[0][1]))
    return best


def best_attack(state: CardsState, who: int) -> tuple[AnyAttack | None, float]:
    if len(best := _best_attacks(state, who)) > 1:
        return min(best, key=lambda tied: state.preference[tied[0].target])
    return best[0] if best else (None, 0.0)


def _close_in(state: CardsState, who: int) -> moves.Wait | moves.Step:
    return moves.Wait() if refusals.step_refusal(state, who, "forward") else moves.Step("forward")


def _skill_better_than(state: CardsState, who: int, mean_damage: float) -> Invoke | None:
    move, profit = effects.best_action(state, who)
    if not move:
        return None
    skill = state.roster[who].skills[move.skill]
    is_sure = skill.held_suit == "any" or playable(state, who, skill.fits)
    return move if profit * (1 if is_sure else _A_SUIT) > mean_damage else None


def _act_sensibly(state: CardsState, who: int, about: None) -> Action:
    fighter = state.roster[who]
    if state.first_strike:
        return best_attack(state, who)[0] or moves.Wait()
    if (patient := _patient(state, who)) is not None:
        return moves.Heal(patient)
    attack, mean = best_attack(state, who)
    if fighter.has_own_actions and (action := _skill_better_than(state, who, mean)):
        return action
    if fighter.by_verb["barrier_spell"] and mean < _FEEBLE and len(allies := state.layout.allies(who)) > 1:
        exposed = min(state.by_preference(allies), key=lambda ally: (state.row[ally], state.hp[ally]))
        if spell_for(state, who, barrier := moves.Barrier(exposed)):
            return barrier
    is_unarmed = attack and attack.type == "magic" and not fighter.casts
    if attack and is_unarmed and not in_reach(state.layout, who, state.layout.range_of(who, "physical")):
        # Someone with no spell does better to bring a weapon into reach.
        return step if isinstance(step := _close_in(state, who), moves.Step) else attack
    return attack or _close_in(state, who)


def _act_plainly(state: CardsState, who: int, about: None) -> Action:
    prey, lane, lots = prey_of(state, who), state.lane[who], state.preference
    legal = choices.attacks_in_reach(state.layout, who, prey.target if prey else None)
    if state.first_strike:
        legal = _legal_attacks(state, who)
    for name in ("magic", "physical") if state.roster[who].casts else ("physical",):
        if attacks := [attack for attack in legal if isinstance(attack, Attack) and attack.type == name]:
            return min(
                attacks, key=lambda a: (state.row[a.target], abs(state.lane[a.target] - lane), lots[a.target])
            )
    return _close_in(state, who)


def _play_worth(state: CardsState, play: Play, move: FromHand) -> float:
    skill = state.roster[play.who].skills[move.skill or ""]
    return _number(state, play.who, move.card) + skill_worth(state, play, skill, play.moment, move.card)


def _best_hand_play(state: CardsState, who: int, play: Play) -> tuple[float, FromHand | None]:
    plays = hand_plays(state, play)
    best = max(plays, key=lambda move: (_play_worth(state, play, move), move.card, move.skill), default=None)
    return _play_worth(state, play, best) if best else 0, best


def _play_a_good_card(state: CardsState, who: int, play: Play) -> choices.Source:
    worth, move = _best_hand_play(state, who, play)
    return move if move and worth >= _GOOD_CARD else FromDeck()


def _cover_the_weaker(state: CardsState, who: int, play: Play) -> FromHand | Pass:
    ally_is_failing = state.hp[play.other] <= state.roster[play.other].max_hp * BADLY_HURT
    worth, move = _best_hand_play(state, who, play)
    steps_in = worth >= _GOOD_CARD or (ally_is_failing and state.hp[who] > state.hp[play.other])
    return move if move and steps_in and not state.real_cards else Pass()


def _use_best_skills(state: CardsState, who: int, play: Play) -> moves.UseSkills | NoSkill:
    usable = usable_skills(state, play)
    worths = {skill.name: skill_worth(state, play, skill, play.moment, play.card) for skill in usable}
    best: moves.UseSkills | NoSkill = NoSkill()
    most = 0.0
    for skills in skill_sets(state, play, [skill for skill in usable if worths[skill.name] > 0]):
        if (worth := sum([worths[skill.name] for skill in skills])) > most:
            best, most = moves.UseSkills(tuple([skill.name for skill in skills])), worth
    return best


def _strike_first(state: CardsState, who: int, about: None) -> FromHand | Pass:
    """With a good card, or with any if the holder might not last until their go."""
    if not (cards := choices.first_cards(state, who)):
        return Pass()
    best = max(cards, key=lambda move: _number(state, who, move.card))
    is_failing = state.hp[who] <= state.roster[who].max_hp * BADLY_HURT
    is_late = any(state.place_in_order(foe) >= state.place_in_order(who) for foe in state.layout.foes(who))
    return best if _number(state, who, best.card) >= _GOOD_CARD or (is_failing and is_late) else Pass()


def _also_the_weakest(state: CardsState, who: int, spread: choices.Spread) -> moves.AlsoHit:
    return moves.AlsoHit(min(state.by_preference(spread.among), key=state.hp.__getitem__))


def _spend_a_good_card(state: CardsState, who: int, action: Action) -> choices.Source:
    """A skill with a suit asks nothing of the card's number."""
    if isinstance(action, Invoke):
        fitting = playable(state, who, choices.fits_action(state, who, action))
        return FromHand(min(fitting, key=lambda card: _number(state, who, card)))
    card = max(state.hand(who), key=lambda card: _number(state, who, card))
    return FromHand(card) if _number(state, who, card) >= _GOOD_CARD else FromDeck()


def _swap_the_lowest(state: CardsState, who: int, about: None) -> moves.Swap:
    lowest = sorted(state.hand(who), key=lambda card: _number(state, who, card))[: choices.MOST_EXCHANGED]
    return moves.Swap(tuple(sorted(lowest)))


SENSIBLE: Tactics = dict(
    [
        choices.HANDS.by(lambda state, who, about: moves.DealHands()),
        choices.BID.by(_bid_keeping_a_card),
        choices.ACTION.by(_act_sensibly),
        choices.SOURCE.by(_play_a_good_card),
        choices.COVER.by(_cover_the_weaker),
        choices.SKILL.by(_use_best_skills),
        choices.OTHER_SOURCE.by(_spend_a_good_card),
        choices.FIRST.by(_strike_first),
        choices.ALSO.by(_also_the_weakest),
        (effects.DECISION, effects.sensible),
        choices.SWAP.by(_swap_the_lowest),
    ]
)
PLAIN: Tactics = dict(
    [
        *SENSIBLE.items(),
        choices.BID.by(_bid_highest),
        choices.ACTION.by(_act_plainly),
        choices.SOURCE.by(lambda state, who, play: FromDeck()),
        choices.COVER.by(lambda state, who, play: Pass()),
        choices.SKILL.by(lambda state, who, play: NoSkill()),
        choices.FIRST.by(lambda state, who, about: Pass()),
        (effects.DECISION, effects.plain),
    ]
)
TACTICS = {"sensible": SENSIBLE, "plain": PLAIN}


def opening_targets(encounter: CardsEncounter) -> dict[int, list[int]]:
    state = opening_state(CardsState, encounter)
    return {
        who: sorted({attack.target for attack, _mean in _best_attacks(state, who)}) if hp else []
        for who, hp in enumerate(state.hp)
    }
