"""Short ways to put a question to the rules, with fighters by name and cards as they are written."""

from collections.abc import Iterable, Mapping
from itertools import chain
from typing import cast

from threefronts.rules.cards.choices import ACTION
from threefronts.rules.cards.clash import Clash
from threefronts.rules.cards.deck import JOKER, UNSEEN, card, card_text
from threefronts.rules.cards.fighter import CardsEncounter, fighters_of
from threefronts.rules.cards.reach import behind, within
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.wounds import set_hp
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.state import State
from threefronts.rules.core.table import Move, Refusal
from threefronts.rules.core.tape import Question, Suspended, TapeTable
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_DEFAULT_MOVES: dict[str, Move] = {
    "hands": ("real",),
    "bid": ("bid", UNSEEN),
    "action": ("wait",),
    "source": ("deck",),
    "card": ("deck",),
    "cover": ("pass",),
    "skill": ("none",),
    "swap": ("swap", UNSEEN),
}


def notepad() -> TapeTable:
    """A table that only takes notes, for procedures that ask nothing."""

    def ask(question: Question) -> None:
        raise Suspended(question)

    return TapeTable(ask)


def board_of(encounter: CardsEncounter, down: Iterable[str] = ()) -> CardsState:
    """The formations after those in `down` have been knocked out."""
    state = CardsState(encounter)
    for name in down:
        set_hp(state, notepad(), encounter.who(name), 0)
    return state


def in_reach(
    encounter: CardsEncounter, name: str, range: int | str = "physical", down: Iterable[str] = ()
) -> list[str]:
    """Whom a fighter can attack at a range: a number, or that of "physical" or "magic" attacks."""
    state, who = board_of(encounter, down), encounter.who(name)
    reach = state.fighters[who].ranges[range] if isinstance(range, str) else range
    return [encounter.combatants[foe].name for foe in within(state, who, reach)]


def line_through(encounter: CardsEncounter, name: str) -> list[str]:
    """Everyone covered by a line spell that is aimed at a fighter."""
    target = encounter.who(name)
    return [encounter.combatants[who].name for who in (target, *behind(CardsState(encounter), target))]


def clash(
    encounter: CardsEncounter, attacker: str, target: str, attack_type: str, cards: str, fleeing: bool = False
) -> Clash:
    """`clash(example, "Aki", "Ogre", "physical", "7♥ Q♠")`"""
    first, second = map(card, cards.split())
    if first >= JOKER:
        raise InputError(_("A joker on attack misses before any defense is drawn."), rule="cards.fumble")
    fighters = fighters_of(encounter)
    pair = fighters[encounter.who(attacker)], fighters[encounter.who(target)]
    return Clash(*pair, attack_type, first, second, halved=fleeing)


def refusal(encounter: CardsEncounter, name: str, *words: str) -> Refusal | None:
    """Why a fighter may not open the fight with an action; None if it may."""
    state, who = CardsState(encounter), encounter.who(name)
    state.hand(who).append(UNSEEN)
    return dict(ACTION.offers(state, who, None)).get(_move(encounter, words))


def _move(encounter: CardsEncounter, words: tuple[str, ...]) -> Move:
    if words[0] in ("attack", "line", "heal", "barrier"):
        return (*words[:-1], encounter.who(words[-1]))
    if words[0] == "swap":
        return ("swap", *[UNSEEN] * int(words[1]))
    return ("hand", UNSEEN, *words[1:]) if words[0] == "hand" else words


def play_turn(
    start: CardsEncounter | Fight, cards: str, *moves: tuple[str, ...], bids: Mapping[str, str] | None = None
) -> Fight:
    """One turn, in which `cards` fall in the order given and each move is (name, verb, ...).

    Fighters act in the order in which they are first named, unless `bids` gives their initiative
    cards. Whoever has no move waits. A move or a card that the turn has no use for is an error.
    """
    fight = start if isinstance(start, Fight) else Fight(start, seed=0)
    encounter = fight.encounter
    fight.controlled, fight.typed = set(range(len(encounter.combatants))), {"draw"}
    waiting = [(encounter.who(name), _move(encounter, tuple(words))) for name, *words in moves]
    falling = [card(text) for text in cards.split()]
    named = [who for who, _words in waiting]
    laid = _bids(
        cast(CardsState, fight.state),
        named,
        falling,
        {encounter.who(n): card(c) for n, c in (bids or {}).items()},
    )
    turn = max(fight.state.cycle, 1)
    while (question := fight.question) and fight.state.cycle <= turn:
        if question.kind == "choose":
            fight.answer(_next_move(question, fight.state, waiting))
        elif question.purpose == "bid-card":
            fight.answer(_from_pile(question, laid[fighters_of(encounter)[question.who].holder]))
        elif question.purpose == "order":
            fight.answer(min(question.pile, key=named.index))
        elif falling:
            fight.answer(_from_pile(question, falling.pop(0)))
        else:
            raise InputError(_("The turn needs more cards than were given."))
    if waiting or falling:
        raise InputError(_("The turn ended before every move and card was used."))
    return fight


def _from_pile(question: Question, wanted: int) -> int:
    for there in question.pile:
        if card_text(there) == card_text(wanted):
            return there
    problem = _.later("{card} cannot be played here: it is out of the deck, or not allowed.")
    raise InputError(problem(card=card_text(wanted)), rule="cards.deck")


def _next_move(question: Question, state: State, waiting: list[tuple[int, Move]]) -> Move:
    line = next((line for line in waiting if line[0] == question.who), None)
    if line and any(offer.move[0] == line[1][0] for offer in question.offers(state)):
        waiting.remove(line)
        return line[1]
    return _DEFAULT_MOVES[question.purpose]


def _bids(state: CardsState, named: list[int], needed: list[int], given: dict[int, int]) -> dict[int, int]:
    """A card for each holder. Those not given get falling numbers, from cards that the turn does not need."""
    laid = {state.fighters[who].holder: bid for who, bid in given.items()}
    spare = [c for c in state.deck if c < JOKER and c % 13 < 9 and c not in (*needed, *laid.values())]
    for who in chain(named, range(len(state.fighters))):
        if (holder := state.fighters[who].holder) not in laid:
            taken = {bid % 13 for bid in laid.values()}
            laid[holder] = max(spare, key=lambda c: (c % 13 not in taken, c % 13))
            spare.remove(laid[holder])
    return laid
