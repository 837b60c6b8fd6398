"""How fighters choose when nobody chooses for them. Monsters follow hate under all of them."""

from threefronts.rules.cards import choices, moves, refusals
from threefronts.rules.cards.class_skills import Play, hand_plays, skill_options
from threefronts.rules.cards.deck import UNSEEN, full_deck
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
from threefronts.rules.cards.reach import behind, in_reach, just_behind
from threefronts.rules.cards.roster import CardsEncounter, Fighter
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.table import Tactics

_GOOD_CARD = 8
"""The least number that beats an average draw."""
_BADLY_HURT = 0.45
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
        uses = [skill for skill in fighter.skills.values() if skill.from_hand or skill.effect == "cover"]
        heals = will_heal and fighter.by_effect["heal"]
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
    return any(fighter.by_effect["heal"] for fighter in fighters)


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
        ally: share for ally in allies if (share := state.hp[ally] / state.roster[ally].max_hp) <= _BADLY_HURT
    }
    untended = [ally for ally in left if moves.Heal(ally) not in state.plans.values()]
    return sorted(state.by_preference(untended), key=left.__getitem__) if untended else []


def _patient(state: CardsState, who: int) -> int | None:
    """Healers who act together share out the patients by preference, whoever declares first."""
    if not state.roster[who].by_effect["heal"] or not (patients := _patients(state, who)):
        return None
    undeclared = (one for one in state.acting if one not in state.plans and state.can_act(one))
    healers = {
        one for one in undeclared if one in state.roster[who].allies and state.roster[one].by_effect["heal"]
    }
    place = state.by_preference({who, *healers}).index(who)
    return patients[place] if place < len(patients) else None


@remembered
def _weighed_attacks(layout: Layout, who: int, prey: int | None) -> list[tuple[AnyAttack, _Means]]:
    """Each legal attack, as a line spell wherever that covers more."""
    roster, legal, weighed = layout.roster, choices.legal_attacks(layout, who, prey), []
    for attack in legal:
        if isinstance(attack, Attack):
            line = LineSpell(attack.target)
            others = behind(layout, line.target) if attack.type == line.type and line in legal else []
            means = [(v, mean_damage(roster[who], roster[v], attack.type)) for v in (attack.target, *others)]
            weighed.append((line if others else attack, means))
    return weighed


def _best_attacks(state: CardsState, who: int) -> list[tuple[AnyAttack, float]]:
    """All that take the greatest share of their victims' HP, each with its mean damage to the target."""
    best, best_share, prey = [], -1.0, prey_of(state, who)
    for attack, means in _weighed_attacks(state.layout, who, prey.target if prey else None):
        share = 0.0
        for victim, mean in means:
            share += mean / state.hp[victim]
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


def _act_sensibly(state: CardsState, who: int, about: None) -> Action:
    fighter = state.roster[who]
    if (patient := _patient(state, who)) is not None:
        return moves.Heal(patient)
    attack, mean = best_attack(state, who)
    if fighter.by_effect["barrier"] and mean < _FEEBLE and len(allies := state.layout.allies(who)) > 1:
        return moves.Barrier(
            min(state.by_preference(allies), key=lambda ally: (state.row[ally], state.hp[ally]))
        )
    is_unarmed = attack and attack.type == "magic" and not fighter.casts
    if attack and is_unarmed and not in_reach(state.layout, who, fighter.ranges["physical"]):
        # Someone with no spell does better to bring a weapon into reach.
        return step if isinstance(step := _close_in(state, who), moves.Step) else attack
    return attack or _close_in(state, who)


def _act_plainly(state: CardsState, who: int, about: None) -> Action:
    prey, lane, lots = prey_of(state, who), state.lane[who], state.preference
    legal = choices.legal_attacks(state.layout, who, prey.target if prey else None)
    for name in ("magic", "physical") if state.roster[who].casts else ("physical",):
        if attacks := [attack for attack in legal if isinstance(attack, Attack) and attack.type == name]:
            return min(
                attacks, key=lambda a: (state.row[a.target], abs(state.lane[a.target] - lane), lots[a.target])
            )
    return _close_in(state, who)


def _play_worth(state: CardsState, who: int, move: FromHand) -> int:
    return _number(state, who, move.card) + state.roster[who].skills[move.skill or ""].bonus


def _best_hand_play(state: CardsState, who: int, play: Play) -> tuple[int, FromHand | None]:
    plays = hand_plays(state, play)
    best = max(plays, key=lambda move: (_play_worth(state, who, move), move.card, move.skill), default=None)
    return _play_worth(state, who, best) if best else 0, best


def _play_a_good_card(state: CardsState, who: int, play: Play) -> choices.Source:
    worth, move = _best_hand_play(state, who, play)
    return move if move and worth >= _GOOD_CARD else FromDeck()


def _cover_the_weaker(state: CardsState, who: int, play: Play) -> FromHand | Pass:
    ally_is_failing = state.hp[play.other] <= state.roster[play.other].max_hp * _BADLY_HURT
    worth, move = _best_hand_play(state, who, play)
    steps_in = worth >= _GOOD_CARD or (ally_is_failing and state.hp[who] > state.hp[play.other])
    return move if move and steps_in and not state.real_cards else Pass()


def _use_best_skills(state: CardsState, who: int, play: Play) -> moves.UseSkills | NoSkill:
    options = skill_options(state, play)
    is_sturdy = state.hp[who] > state.roster[who].max_hp * _BADLY_HURT
    worths = {}
    for skill in options.usable:
        taunt = (1 if is_sturdy else -1) if skill.hate else 0
        worth = skill.bonus + taunt + (4 if skill.behind and just_behind(state.layout, play.other) else 0)
        if worth > 0:
            worths[skill.name] = worth
    best = sorted(worths, key=worths.__getitem__, reverse=True)[: options.room]
    return moves.UseSkills(tuple(filter(best.__contains__, worths))) if best else NoSkill()


def _spend_a_good_card(state: CardsState, who: int, action: Action) -> choices.Source:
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
    ]
)
TACTICS = {"sensible": SENSIBLE, "plain": PLAIN}


def opening_targets(encounter: CardsEncounter) -> dict[int, list[int]]:
    state, everyone = CardsState(encounter), range(len(encounter.combatants))
    return {who: sorted({attack.target for attack, _mean in _best_attacks(state, who)}) for who in everyone}
