"""The card game's rules, rulings and terms."""

from threefronts.rules.language import Catalog
from threefronts.widgets.cards.glossary import TERMS
from threefronts.widgets.cards.ruling_notes import RULINGS
from threefronts.widgets.rulebook import Rule, Rulebook, Standing

_ = Catalog(__name__)

_RULES = (
    Rule(
        "cards.formation",
        Standing.RULE,
        "reach",
        _.later("Formation"),
        _.later(
            "Each side stands in its own grid, three rows deep and three lanes wide, arranged before the "
            "fight. Nobody enters the other side's grid."
        ),
    ),
    Rule(
        "cards.front-row",
        Standing.RULE,
        "reach",
        _.later("The front row"),
        _.later("Row 1 must hold at least one fighter. Row 3 may be used while row 2 is empty."),
    ),
    Rule(
        "cards.reach",
        Standing.RULE,
        "reach",
        _.later("Reach"),
        _.later(
            "Distance is the attacker's row plus the target's row, minus 1. A target is in reach if that "
            "is no more than the range. Lanes do not count."
        ),
    ),
    Rule(
        "cards.collapse",
        Standing.RULE,
        "reach",
        _.later("Collapsing rows"),
        _.later("When all of row 1 is down, the next row with anyone in it becomes row 1."),
    ),
    Rule(
        "cards.magic-range",
        Standing.RULE,
        "reach",
        _.later("Magic range"),
        _.later("Every magic attack has range 3."),
    ),
    Rule(
        "cards.line-magic",
        Standing.RULE,
        "reach",
        _.later("Line spells"),
        _.later("A line spell also covers those behind its target."),
    ),
    Rule(
        "cards.initiative",
        Standing.RULE,
        "initiative",
        _.later("Initiative"),
        _.later(
            "Everyone lays one hand card face down, never a joker. All are turned up together, and higher "
            "numbers act first."
        ),
    ),
    Rule(
        "cards.monster-initiative",
        Standing.RULE,
        "initiative",
        _.later("The monsters' card"),
        _.later("The GM lays one card for all the monsters."),
    ),
    Rule(
        "cards.simultaneous",
        Standing.RULE,
        "initiative",
        _.later("Equal numbers"),
        _.later(
            "Equal numbers act at once. Support and healing come first and work right away; all other "
            "results land together at the end."
        ),
    ),
    Rule(
        "cards.card-values",
        Standing.COMPANION,
        "initiative",
        _.later("Card values"),
        _.later(
            "Cards from 2 to 10 count as printed. Your own face card is 13 (jack for males, queen for "
            "females, king for monsters), and the others are 10. An ace is 1, or 15 against a face card."
        ),
    ),
    Rule(
        "cards.deck",
        Standing.RULING,
        "initiative",
        _.later("The deck and hands"),
        _.later(
            "Everyone shares one deck. Each character and the GM hold a hand, refilled at the end of the "
            "turn."
        ),
    ),
    Rule(
        "cards.attack",
        Standing.RULE,
        "attack",
        _.later("Attacking"),
        _.later(
            "Name a target, say physical or magic, and turn a card from the deck. Its suit picks the formula."
        ),
    ),
    Rule(
        "cards.defense",
        Standing.RULE,
        "attack",
        _.later("Defending"),
        _.later("The target turns a card from the deck, and its suit picks the defense."),
    ),
    Rule(
        "cards.formulas",
        Standing.RULE,
        "attack",
        _.later("The eight formulas"),
        _.later(
            "Each total is gear or spell power, plus a stat bonus, plus the card. Hearts and clubs pick "
            "one formula; spades and diamonds pick the other."
        ),
    ),
    Rule(
        "cards.bonus",
        Standing.COMPANION,
        "attack",
        _.later("Stat bonuses"),
        _.later("A stat's bonus is a tenth of the stat, rounded down."),
    ),
    Rule(
        "cards.damage",
        Standing.RULE,
        "attack",
        _.later("Dealing damage"),
        _.later("Damage is the attack minus the defense, and never less than 0."),
    ),
    Rule(
        "cards.no-magic",
        Standing.RULE,
        "attack",
        _.later("Without a spell"),
        _.later("A spell that you do not know has power 0. Your stat bonus and the card still count."),
    ),
    Rule(
        "cards.fumble",
        Standing.RULE,
        "attack",
        _.later("Fumbles"),
        _.later("A joker is a fumble. An attacker who acts it out well earns 2 experience points."),
    ),
    Rule(
        "cards.knockout",
        Standing.RULE,
        "attack",
        _.later("HP and knockouts"),
        _.later(
            "Damage adds up. A first-year drops at 20, a second-year at 30 and a third-year at 40. Each "
            "monster has its own limit."
        ),
    ),
    Rule(
        "cards.victory",
        Standing.RULING,
        "attack",
        _.later("The end of a fight"),
        _.later("A fight ends when one side has nobody left on its grid."),
    ),
    Rule(
        "cards.class-skills",
        Standing.RULE,
        "skills",
        _.later("Class skills"),
        _.later(
            "A class skill is tied to a suit and may be used when your card has that suit. Use one at a "
            "time, unless a skill says otherwise."
        ),
    ),
    Rule(
        "cards.hand-skills",
        Standing.RULE,
        "skills",
        _.later("Playing from the hand"),
        _.later(
            "Attack and defense cards come from the deck, unless you have a skill that can be played from "
            "the hand."
        ),
    ),
    Rule(
        "cards.known-skills",
        Standing.COMPANION,
        "skills",
        _.later("Fighter and thief skills"),
        _.later(
            "Skills can add to a total, play from the hand, draw or avoid hate, shield an ally, hit the "
            "enemy behind, work in pairs, or cover an escape."
        ),
    ),
    Rule(
        "cards.other-actions",
        Standing.RULE,
        "skills",
        _.later("Other actions"),
        _.later(
            "For anything but attack and defense, such as a check or a healing spell, play a hand card or "
            "turn one from the deck."
        ),
    ),
    Rule(
        "cards.spells",
        Standing.SAMPLE,
        "skills",
        _.later("Healing and barriers"),
        _.later(
            "Sample healing restores the card plus the magecraft bonus. A sample barrier adds half the "
            "card, rounded up, to an ally's defense for the turn."
        ),
    ),
    Rule(
        "cards.move",
        Standing.RULE,
        "skills",
        _.later("Moving"),
        _.later("Moving one cell forward or back takes your action."),
    ),
    Rule(
        "cards.exchange",
        Standing.RULE,
        "skills",
        _.later("Exchanging cards"),
        _.later("Instead of acting, you may exchange up to two hand cards."),
    ),
    Rule(
        "cards.hate",
        Standing.RULE,
        "hate",
        _.later("Following hate"),
        _.later(
            "A monster that is not smart attacks the character it hates most among those in reach. Each "
            "monster keeps its own figures. The GM may play without hate."
        ),
    ),
    Rule(
        "cards.hate-damage",
        Standing.RULE,
        "hate",
        _.later("Hate from damage"),
        _.later("Damage that you deal to a monster adds that much to its hate for you."),
    ),
    Rule(
        "cards.hate-kin",
        Standing.RULE,
        "hate",
        _.later("Hate from kin"),
        _.later(
            "Damage that you deal to a monster adds half as much, rounded down, to the hate of the others "
            "of its species."
        ),
    ),
    Rule(
        "cards.hate-healing",
        Standing.RULE,
        "hate",
        _.later("Hate from healing"),
        _.later("Healing a monster's damage by magic adds the amount healed to its hate for the healer."),
    ),
    Rule(
        "cards.first-target",
        Standing.RULE,
        "hate",
        _.later("The first target"),
        _.later(
            "With no hate yet, a monster attacks straight ahead, or else the nearest. One with long range "
            "prefers row 2 or beyond, near its own lane."
        ),
    ),
    Rule(
        "cards.flee",
        Standing.RULE,
        "fleeing",
        _.later("A turn of fleeing"),
        _.later(
            "Announce it at initiative. That turn you take no action, your defense card counts half, "
            "rounded up, and no skill works but Getaway."
        ),
    ),
    Rule(
        "cards.escape",
        Standing.RULE,
        "fleeing",
        _.later("Escaping"),
        _.later(
            "If you are still standing when the turn ends, you escape and fall back one square, which "
            "becomes your recorded position."
        ),
    ),
)

_NOT_COVERED = (
    _.later(
        "Making characters, and the game's real weapons, armor, spells and monsters. Those in this "
        "book are samples."
    ),
    _.later("How a check outside attack and defense succeeds or fails."),
    _.later("The size of the deck and of a hand, and when cards are drawn."),
    _.later("What happens to a knocked-out character, and how to recover after a fight."),
    _.later("Surprise, changing lanes, and monsters that flee."),
    _.later("The exploration map on which an escaping party falls back."),
)

RULEBOOK = Rulebook(_RULES, RULINGS, TERMS, _NOT_COVERED)
