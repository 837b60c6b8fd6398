"""The five-minute first fight."""

from threefronts.rules.language import Catalog
from threefronts.widgets.guide import FirstFight

_ = Catalog(__name__)

FIRST_FIGHT = FirstFight(
    sample="first-day",
    seed=1496,
    welcome=_.later(
        "Two goblins have gotten into the school. You play Aki, who has a sword, and Chie, who has a spear "
        "and a healing spell. The game has no dice: playing cards settle everything."
    ),
    lessons={
        "cards.deck": _.later(
            "Each character holds a small hand, and the GM holds one for all the monsters. "
            "Deal the hands here to begin."
        ),
        "cards.initiative": _.later(
            "A turn opens with everyone laying one card face down. Higher numbers act first. "
            "A queen is 13 for Aki and Chie, other face cards are 10, and an ace is 1."
        ),
        "cards.monster-initiative": _.later("The GM lays just one card, and all the monsters act on it."),
        "cards.attack": _.later(
            "Pick a target, and physical or magic. Add your row to the target's row and take away 1: "
            "your range must cover that. Aki's sword has range 1, Chie's spear 2, and all magic 3."
        ),
        "cards.defense": _.later(
            "Both sides turn a card from the deck, and the suit picks the formula. "
            "Hearts go with clubs, and spades with diamonds. Color means nothing."
        ),
        "cards.damage": _.later("Whatever the attack has over the defense is damage. A tie does nothing."),
        "cards.class-skills": _.later(
            "A class skill is tied to a suit. When your card has that suit, you may add the skill."
        ),
        "cards.simultaneous": _.later(
            "Fighters with the same number act at once, and their blows land together. "
            "Monsters always do, since they share a card."
        ),
        "cards.first-target": _.later(
            "A monster with no grudge yet attacks straight ahead. One with long range "
            "shoots past the front row."
        ),
        "cards.hate-damage": _.later(
            "Monsters remember who hurt them. Each point of damage is a point of hate, "
            "and a monster attacks the one it hates most among those it can reach."
        ),
        "cards.hate-kin": _.later("Goblins stick together: hurt one, and the others hate you half as much."),
        "cards.other-actions": _.later(
            "For anything but attack and defense you may play a card from your hand. "
            "Save a high one for healing."
        ),
        "cards.hate-healing": _.later("Heal a monster's damage, and it hates the healer for it."),
        "cards.fumble": _.later("A joker is a fumble, on attack or on defense."),
        "cards.collapse": _.later(
            "When a front row falls, the row behind it becomes the front, and comes into reach."
        ),
        "cards.flee": _.later(
            "Whoever flees must last the turn with no action, and with defense cards halved."
        ),
    },
    reader_plays=(0, 1),
)
