"""The index of the game: each rule in a line, and what the book leaves out."""

from threefronts.rules.language import Catalog
from threefronts.widgets.grail.glossary import TERMS
from threefronts.widgets.grail.rulings import RULINGS
from threefronts.widgets.rulebook import Rule, Rulebook, Standing

_ = Catalog(__name__)

_RULES = [
    Rule(
        "grail.start",
        Standing.RULE,
        "clock",
        _.later("Starting a fight"),
        _.later(
            "Combat begins only if everyone who has met agrees to fight. Any number of factions can join."
        ),
    ),
    Rule(
        "grail.placement",
        Standing.RULE,
        "clock",
        _.later("Placement"),
        _.later("Each faction sets its characters in front or in the rear, with at least one in front."),
    ),
    Rule(
        "grail.turn",
        Standing.RULE,
        "clock",
        _.later("The turn"),
        _.later(
            "A turn ends when every faction has had its go. Then everyone is fresh and initiative is "
            "rolled again."
        ),
    ),
    Rule(
        "grail.turn-limit",
        Standing.RULE,
        "clock",
        _.later("The turn limit"),
        _.later(
            "The scene ends after half the number of factions plus one turns, and never more than four. "
            "Ambush phases do not count."
        ),
    ),
    Rule(
        "grail.no-limit",
        Standing.RULE,
        "clock",
        _.later("Lifting the limit"),
        _.later("There is no limit for the last two factions that seek the Grail, or when the GM lifts it."),
    ),
    Rule(
        "grail.dice",
        Standing.COMPANION,
        "clock",
        _.later("Checks"),
        _.later("A check is dice + a stat + modifiers: 2d8 in TYPE II, 2d10 in TYPE I."),
    ),
    Rule(
        "grail.initiative",
        Standing.RULE,
        "clock",
        _.later("Initiative"),
        _.later("Every turn opens with an initiative check. Factions go from the highest result down."),
    ),
    Rule(
        "grail.initiative-check",
        Standing.COMPANION,
        "clock",
        _.later("The initiative check"),
        _.later(
            "A front character rolls dice + agility (twice agility in TYPE I). An alliance rolls with two"
            " and keeps the lower. Ties go to 1d6."
        ),
    ),
    Rule(
        "grail.faction-go",
        Standing.RULE,
        "clock",
        _.later("A faction's go"),
        _.later("The faction puts its characters in order, and each then takes its own go."),
    ),
    Rule(
        "grail.actions",
        Standing.RULE,
        "actions",
        _.later("Main and sub actions"),
        _.later(
            "A character has one main action and one sub action in its go, in either order. Either may be"
            " left unused."
        ),
    ),
    Rule(
        "grail.front-only",
        Standing.RULE,
        "actions",
        _.later("Front to front"),
        _.later(
            "Unless something says otherwise, main actions and skills work only from the front and on the"
            " front."
        ),
    ),
    Rule(
        "grail.move",
        Standing.RULE,
        "actions",
        _.later("Move"),
        _.later("As a sub or main action, change rows. Someone in the faction must stay in front."),
    ),
    Rule(
        "grail.flee",
        Standing.RULE,
        "actions",
        _.later("Flee"),
        _.later(
            "A main action, barred if any ally attacks or supports. It needs a flee check unless nobody "
            "pursues."
        ),
    ),
    Rule(
        "grail.flee-check",
        Standing.COMPANION,
        "actions",
        _.later("The flee check"),
        _.later("Dice + agility, opposed by the pursuers. Support does not count."),
    ),
    Rule(
        "grail.attack",
        Standing.RULE,
        "attacks",
        _.later("Physical and magic attacks"),
        _.later(
            "One main action is a physical or a magic attack on one enemy in front. Both characters make "
            "that check."
        ),
    ),
    Rule(
        "grail.attack-check",
        Standing.RULING,
        "attacks",
        _.later("The stand-in attack check"),
        _.later(
            "Not the game's own rule: both roll dice + strength or magic, a tie misses, and damage grows "
            "with the winning margin."
        ),
    ),
    Rule(
        "grail.support",
        Standing.RULE,
        "attacks",
        _.later("Support"),
        _.later(
            "As a main action, lend an ally in front your strength for its physical attacks and your "
            "magic for its magic attacks, this turn."
        ),
    ),
    Rule(
        "grail.trooper-attack",
        Standing.RULE,
        "attacks",
        _.later("Trooper Attack"),
        _.later("A Servant attacks up to two summoned troopers at once, and each takes half damage."),
    ),
    Rule(
        "grail.skills",
        Standing.SAMPLE,
        "attacks",
        _.later("Skills and Noble Phantasms"),
        _.later(
            "A skill may strike several targets, work from or reach the rear, or heal. The ones in this "
            "book are made up."
        ),
    ),
    Rule(
        "grail.hit-points",
        Standing.COMPANION,
        "attacks",
        _.later("Hit points"),
        _.later("A TYPE I Servant has 5 × endurance + strength + magic + agility HP."),
    ),
    Rule(
        "grail.defeat",
        Standing.RULING,
        "attacks",
        _.later("Defeat and victory"),
        _.later(
            "A character is out at 0 HP, and a faction when it has only troopers left. The last side in "
            "the fight wins."
        ),
    ),
    Rule(
        "grail.covering",
        Standing.RULE,
        "covering",
        _.later("Covering"),
        _.later(
            "Take an ally's damage in its place and lose your whole next go. You cannot cover while that "
            "go is already lost."
        ),
    ),
    Rule(
        "grail.alliance",
        Standing.RULE,
        "betrayal",
        _.later("Alliances"),
        _.later("Allied factions count as one faction and share one go."),
    ),
    Rule(
        "grail.betrayal",
        Standing.RULE,
        "betrayal",
        _.later("Betrayal"),
        _.later(
            "Before choosing actions, a character may turn on an allied faction. Combat pauses for an "
            "ambush phase, then that go continues."
        ),
    ),
    Rule(
        "grail.ambush",
        Standing.COMPANION,
        "betrayal",
        _.later("The ambush phase"),
        _.later(
            "A front character picks a target in either row. Both roll dice + luck, and only a winning "
            "attacker deals damage."
        ),
    ),
]

_NOT_COVERED = [
    _.later("The game's own attack and damage rules. This book uses a stand-in."),
    _.later("Each character's personal critical numbers."),
    _.later("Command seals."),
    _.later("The middle row of TYPE III."),
    _.later("The game's real skills and Noble Phantasms, and how troopers are summoned."),
    _.later("Making characters, and the phases outside combat."),
]

RULEBOOK = Rulebook(_RULES, RULINGS, TERMS, _NOT_COVERED)
