"""Questions, moves and refusals, in words."""

from collections.abc import Sequence

from threefronts.rules.cards import moves
from threefronts.rules.cards.deck import UNSEEN
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.skill import SUIT_NAMES
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.move import Move
from threefronts.rules.core.table import Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.effects.choices import Invoke
from threefronts.rules.language import Catalog
from threefronts.widgets.cards.board import holder_name
from threefronts.widgets.cards.log import named, why_prey
from threefronts.widgets.cards.playing_cards import card_chip, card_chips, playing_card, suit_rows
from threefronts.widgets.cards.words import describe_skill
from threefronts.widgets.kit.markup import Child, rich, tag

_ = Catalog(__name__)

_QUESTIONS = {
    "hands": _.later("The deck is shuffled. Deal the hands here, or do the players hold real cards?"),
    "bid": _.later("{holder}: which card do you lay face down for initiative?"),
    "action": _.later("What does {who} do?"),
    "source": _.later("Does {who} play a card from the hand, or turn one from the deck?"),
    "cover": _.later("Does {who} take the attack for {other}?"),
    "skill": _.later("{who} has {card}. Use a skill with it?"),
    "first": _.later("Does {who} play a hand card to attack before anyone acts?"),
    "also": _.later("Whom else does the attack of {who} hit?"),
    "card": _.later("Which card does {who} use?"),
    "swap": _.later("Which cards does {who} exchange?"),
    "deal": _.later(
        "{holder} draws a card for the hand. Which is it? "
        "To keep hands secret, start the fight with “We hold real cards”."
    ),
    "bid-card": _.later("{holder} turns up the initiative card. Which is it?"),
    "attack": _.later("{who} attacks. Which card is it?"),
    "defense": _.later("{who} defends. Which card is it?"),
    "other": _.later("{who} needs a card for the action. Which is it?"),
    "discard": _.later("{who} discards a card. Which is it?"),
    "order": _.later("These fighters act at the same moment. Whose action is settled next?"),
}
_REFUSALS = {
    "joker-bid": _.later("A joker cannot be laid for initiative."),
    "party-stays": _.later("The party flees together or not at all, and it has chosen to stay."),
    "too-far": _.later("The distance is {distance}, and the range is only {range}."),
    "off-grid": _.later("Nobody can leave their own grid."),
    "occupied": _.later("That cell is taken by {by}."),
    "front-row": _.later("Row 1 would be left empty."),
    "unhurt": _.later("{who} has no wounds to heal."),
    "empty-hand": _.later("There is no card in the hand."),
    "wrong-suit": _.later("{skill} needs a card of this suit: {suit}."),
    "one-skill": _.later("Only one class skill can be used at a time."),
    "link-class": _.later("A link joins two different skills of its own class."),
    "unlinkable": _.later("{skill} cannot be linked with another skill."),
    "two-areas": _.later("Two skills that change the area of an attack cannot be combined."),
    "unmet": _.later("The conditions of {skill} are not met."),
    "hidden": _.later("{who} cannot be targeted."),
}


def ask(question: Question, state: CardsState) -> Child:
    encounter, about = state.encounter, question.about
    words: dict[str, Child] = {}
    if question.who >= 0:
        words = {
            "who": named(encounter, question.who),
            "holder": tag("b", holder_name(encounter, question.who)),
        }
    if question.purpose == "cover":
        words["other"] = named(encounter, about.other)
    elif question.purpose == "skill":
        words["card"] = card_chip(about.card)
    asked = rich(str(_QUESTIONS[question.purpose]), **words)
    if question.purpose == "card" and isinstance(about, Invoke):
        needs = Refusal(
            "wrong-suit", "", {"skill": about.skill, "suit": encounter.skill(about.skill).held_suit}
        )
        return [refuse(needs, encounter), " ", asked]
    return asked


def name_move(question: Question, state: CardsState, move: Move) -> tuple[str, Child]:
    encounter = state.encounter
    if isinstance(move, moves.Action):
        return _name_action(encounter, move)
    match move:
        case moves.DealHands():
            return _("Hands"), _("Deal them here")
        case moves.HoldRealCards():
            return _("Hands"), _("We hold real cards")
        case moves.Bid(card) if card == UNSEEN:
            return _("Lay a card"), _("A card from the hand")
        case moves.Bid(card):
            number = state.roster[question.who].bid_numbers[card]
            acts_on = number and tag("span.tf-hint", _("acts on {number}", number=number))
            return _("Lay a card"), [playing_card(card), acts_on or None]
        case moves.Flee():
            together = encounter.rulings.escape == "party"
            return _("Or run"), _("The whole party flees") if together else _("Flee")
        case moves.FromDeck():
            return _("From the deck"), _("Turn the top card")
        case moves.Pass():
            return _("Or not"), _("Stay put") if question.purpose == "cover" else _("Keep to the order")
        case moves.AlsoHit(target):
            return _("Also hits"), encounter.combatants[target].name
        case moves.FromHand(card, skill):
            face = _("A card from the hand") if card == UNSEEN else playing_card(card)
            return encounter.skill_label(skill) if skill else _("From the hand"), face
        case moves.UseSkills([name]):
            effect = tag("span.tf-hint", describe_skill(encounter, encounter.skill(name)))
            return _("Skills"), [encounter.skill_label(name), " ", effect]
        case moves.UseSkills(names):
            return _("Two skills"), " + ".join(map(encounter.skill_label, names))
        case moves.Swap(cards):
            count = _.plural("{count} card", "{count} cards", len(cards))
            return _("Discard"), count if UNSEEN in cards else card_chips(cards)
    return _("Or not"), _("No skill")


def _name_action(encounter: CardsEncounter, action: moves.Action) -> tuple[str, Child]:
    everyone, others = encounter.combatants, _("Other actions")
    match action:
        case moves.Attack(attack_type, target):
            return _("Magic attack") if attack_type == "magic" else _("Physical attack"), everyone[
                target
            ].name
        case moves.LineSpell(target):
            return _("Line spell"), everyone[target].name
        case moves.SkillAttack(skill, _type, target):
            return encounter.skill_label(skill), everyone[target].name
        case moves.Heal(ally):
            return _("Healing spell"), everyone[ally].name
        case moves.Barrier(ally):
            return _("Barrier spell"), everyone[ally].name
        case moves.Step(direction):
            return others, _("Step forward") if direction == "forward" else _("Step back")
        case moves.Exchange():
            return others, _("Exchange cards")
        case moves.Check():
            return others, _("Make a check")
    return others, _("Wait")


def name_item(question: Question, state: CardsState, item: int) -> Child:
    return state.encounter.combatants[item].name if question.purpose == "order" else card_chip(item)


def pile_rows(question: Question) -> Sequence[Sequence[int]]:
    return [question.pile] if question.purpose == "order" else suit_rows(question.pile)


def refuse(refusal: Refusal, encounter: CardsEncounter) -> Child:
    facts = dict(refusal.facts)
    if refusal.reason == "hate":
        return why_prey(encounter, **facts)
    facts |= {name: named(encounter, facts[name]) for name in ("who", "by") if name in facts}
    if "skill" in facts:
        facts["skill"] = encounter.skill_label(facts["skill"])
    if refusal.reason == "wrong-suit":
        if facts["suit"] == "any":
            return _("A joker has no suit, so no skill works with it.")
        facts["suit"] = SUIT_NAMES[facts["suit"]]
    return rich(str(_REFUSALS[refusal.reason]), **facts)
