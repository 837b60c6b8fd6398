"""Where the card game's source is silent or unclear: what the book decides, and why."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Ruling

_ = Catalog(__name__)

RULINGS = (
    Ruling(
        "cards.formation",
        _.later("A grid has nine cells, and a cell holds one fighter."),
        _.later("The source also says “9 by 9”, but its example is three by three."),
    ),
    Ruling(
        "cards.reach",
        _.later("Does a wholly empty row 2 add distance?"),
        _.later(
            "The source lets row 3 stand behind an empty row 2, and closes rows up only when the front falls."
        ),
        "empty_rows",
    ),
    Ruling(
        "cards.collapse",
        _.later("The whole formation shifts forward and keeps its gaps. The fallen leave the grid."),
        _.later("The source renumbers rows; it moves nobody within the formation."),
    ),
    Ruling(
        "cards.line-magic",
        _.later(
            "A line spell runs down the target's lane. Only the first target must be in range. There is "
            "one attack card, and each target turns its own defense card."
        ),
        _.later("The source says only that the area extends behind the target."),
    ),
    Ruling(
        "cards.monster-initiative",
        _.later("All enemies act at the same moment, and the GM's card counts as a monster's."),
        _.later("They share one card, so they share one number."),
    ),
    Ruling(
        "cards.simultaneous",
        _.later("Everyone in a tie declares first. Order within one kind of action is drawn at random."),
        _.later(
            "The source draws lots between different kinds, but it has just put those in order, so it "
            "must mean the same kind."
        ),
    ),
    Ruling(
        "cards.simultaneous",
        _.later(
            "Tied fighters can drop each other. Rows and hate change only after the whole group has acted."
        ),
        _.later("The source applies results once everyone has finished."),
    ),
    Ruling(
        "cards.card-values",
        _.later("Do face cards and aces have the game's own values?"),
        _.later(
            "Those values come from the game's page on checks; the combat page speaks only of a card's "
            "number."
        ),
        "card_values",
    ),
    Ruling(
        "cards.card-values",
        _.later("Where no card opposes it, as in initiative and healing, an ace is 1."),
        _.later("Its 15 needs a face card to beat."),
    ),
    Ruling(
        "cards.deck",
        _.later("How many jokers are in the deck?"),
        _.later("The source uses jokers without counting them, and most packs have two."),
        "jokers",
    ),
    Ruling(
        "cards.deck",
        _.later("How many cards are in a hand?"),
        _.later("That leaves two to play or exchange after the bid."),
        "hand_size",
    ),
    Ruling(
        "cards.deck",
        _.later(
            "Discards are shuffled back when the deck runs out. Someone holding only jokers bids the "
            "first other card drawn. Hands that would exhaust the deck are not allowed."
        ),
        _.later("Play must always be able to go on."),
    ),
    Ruling(
        "cards.defense",
        _.later("Both cards come from the same deck, so the defender cannot draw the attacker's card."),
        _.later("The source speaks of only one deck."),
    ),
    Ruling(
        "cards.fumble",
        _.later("A joker on attack misses, and no defense card is drawn."),
        _.later("A joker has no suit to pick a formula with."),
    ),
    Ruling(
        "cards.fumble",
        _.later("What does a joker on defense leave?"),
        _.later(
            "The source calls it a fumble and gives no figure. The milder choice is the lower of the two "
            "defenses, with a card of 0."
        ),
        "defense_joker",
    ),
    Ruling(
        "cards.victory",
        _.later("If both sides drop together, nobody wins. Nor do the enemies, if anyone has escaped."),
        _.later("The source does not say when a fight is over."),
    ),
    Ruling(
        "cards.class-skills",
        _.later(
            "The suit must match exactly. The attacker chooses skills first, and both choose before "
            "totals are compared."
        ),
        _.later("That is the order of the source's chart."),
    ),
    Ruling(
        "cards.hand-skills",
        _.later(
            "Playing from the hand is optional. The card must have the skill's suit, and the skill counts "
            "as your one skill."
        ),
        _.later("A skill played from the hand is still a class skill."),
    ),
    Ruling(
        "cards.known-skills",
        _.later(
            "A bodyguard steps in after the attack card is seen, and defends with the card played. Charge "
            "hits the very next cell. Taunt works even if no damage is dealt. Getaway works while its "
            "owner stands."
        ),
        _.later("Only short descriptions of these skills are known."),
    ),
    Ruling(
        "cards.spells",
        _.later(
            "These spells reach any standing ally, but not the fallen. Barriers do not add up, and a "
            "joker does nothing."
        ),
        _.later("The source mentions healing and support magic without describing them."),
    ),
    Ruling(
        "cards.move",
        _.later("A move needs an empty cell and cannot leave row 1 empty."),
        _.later("A cell holds one fighter, and the front row must hold someone."),
    ),
    Ruling(
        "cards.hate",
        _.later(
            "Do monsters follow hate? The GM picks for smart monsters, and for all of them when hate is off."
        ),
        _.later("The source leaves it to the GM, since it takes some bookkeeping."),
        "hate",
    ),
    Ruling(
        "cards.hate",
        _.later(
            "A monster counts the range of magic only if it has a spell. With nobody in reach, it steps "
            "forward if it can."
        ),
        _.later("Otherwise every beast would cast from the back row."),
    ),
    Ruling(
        "cards.hate-kin",
        _.later(
            "Halves are rounded hit by hit. The monster that was hit gains the full amount, and no half "
            "on top."
        ),
        _.later("The source counts hate as damage is dealt."),
    ),
    Ruling(
        "cards.hate-kin",
        _.later("Does damage beyond a monster's last HP anger its kin?"),
        _.later("The source counts the damage taken and sets no cap."),
        "overkill_hate",
    ),
    Ruling(
        "cards.hate-healing",
        _.later("Only HP really restored count, and the oldest wounds heal first."),
        _.later("Someone must decide whose damage was healed."),
    ),
    Ruling(
        "cards.first-target",
        _.later(
            "“Ahead” is the same lane. “Nearest” is the nearest row, then the nearest lane, then the "
            "lower lane number. Equal hate is settled like a first target."
        ),
        _.later("The source defines neither word and does not mention ties."),
    ),
    Ruling(
        "cards.first-target",
        _.later("A monster that can reach row 2 prefers it even to someone straight ahead in row 1."),
        _.later("The source can also be read to mean only a monster with nobody ahead of it."),
    ),
    Ruling(
        "cards.flee",
        _.later("Someone who flees lays no card."),
        _.later("With no action to take, there is nothing to bid for."),
    ),
    Ruling(
        "cards.escape",
        _.later("Does each character flee alone, or the party together?"),
        _.later(
            "The source does not say who announces it. Together, all get away if anyone is still standing."
        ),
        "escape",
    ),
    Ruling(
        "cards.escape",
        _.later("The square is on the exploration map, not in the formation."),
        _.later("The source records it as a coordinate."),
    ),
)
