"""What the book decides where the source is silent, and why."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Ruling

_ = Catalog(__name__)

RULINGS = [
    Ruling(
        "grail.placement",
        _.later(
            "When a faction's last front character falls, its owner at once moves one survivor to the "
            "front, at no cost."
        ),
        _.later("The page demands someone in front but does not say how the gap is filled."),
    ),
    Ruling(
        "grail.turn-limit",
        _.later("Is half the number of factions rounded up or down?"),
        _.later("The Korean page that this book follows rounds up. Its Japanese original rounds down."),
        "turn_rounding",
    ),
    Ruling(
        "grail.turn-limit",
        _.later("Do allied factions count separately toward the limit, or as one?"),
        _.later("The page treats allies as one only where it speaks of their go."),
        "allies_count",
    ),
    Ruling(
        "grail.turn-limit",
        _.later("Factions are counted once, at the start. If time runs out, nobody wins."),
        _.later(
            "The page says only that the scene ends, and a limit that shifted would be hard to plan around."
        ),
    ),
    Ruling(
        "grail.no-limit",
        _.later("Is the turn limit lifted?"),
        _.later("Only the GM knows whether these are the last two factions of the war."),
        "no_limit",
    ),
    Ruling(
        "grail.dice",
        _.later("Which dice does a check use? The choice applies to every check."),
        _.later("The game has two types. Its flee and ambush pages print only 2d8."),
        "check_dice",
    ),
    Ruling(
        "grail.initiative-check",
        _.later(
            "A faction rolls with its most agile front character, and an alliance with its best two. A "
            "tied 1d6 is rolled again."
        ),
        _.later("Any front character may roll, and these are the best choice."),
    ),
    Ruling(
        "grail.faction-go",
        _.later("A character finishes both of its actions before the next one starts."),
        _.later("The page gives each character a go of its own, in the chosen order."),
    ),
    Ruling(
        "grail.front-only",
        _.later(
            "Move and Do Nothing are allowed from the rear. So you may move up as a sub action and then "
            "attack."
        ),
        _.later("Move is listed as a main action that goes from rear to front, so it cannot need the front."),
    ),
    Ruling(
        "grail.flee",
        _.later(
            "The bar works both ways within a faction's go: after an attempt to flee, no ally may attack "
            "or support. Trooper Attacks and attack skills count as attacks."
        ),
        _.later("Otherwise a change of order would undo the rule."),
    ),
    Ruling(
        "grail.flee",
        _.later("On a success the whole faction leaves, with its allies."),
        _.later("The bar binds them all, and allies count as one faction."),
    ),
    Ruling(
        "grail.flee",
        _.later("No check is needed only if every opposing side waives pursuit."),
        _.later("The page does not say how many must decline, and one pursuer is enough for a chase."),
    ),
    Ruling(
        "grail.flee-check",
        _.later(
            "The runner must beat the most agile front character of each pursuing side. Ties are rolled "
            "again. A failure spends the action."
        ),
        _.later("The companion page gives an opposed check, but not who rolls it among several factions."),
    ),
    Ruling(
        "grail.attack",
        _.later("An ordinary attack on a single trooper deals full damage, whoever makes it."),
        _.later("The halving is written under Trooper Attack alone."),
    ),
    Ruling(
        "grail.attack-check",
        _.later("Is damage the winning margin plus the attacker's stat, or the margin alone?"),
        _.later(
            "The game's own attack and damage rules could not be found. With the stat, a hit matters in a"
            " fight this short."
        ),
        "damage",
    ),
    Ruling(
        "grail.attack-check",
        _.later("Against several targets, the attacker rolls once and each target rolls for itself."),
        _.later("It is one action, and one roll keeps it quick."),
    ),
    Ruling(
        "grail.support",
        _.later("Does Support add to the attack's check or to its damage?"),
        _.later("The page calls it a modifier to the attack and says no more."),
        "support_adds_to",
    ),
    Ruling(
        "grail.support",
        _.later("Support from several allies adds up. Nobody can support themselves."),
        _.later(
            "The page sets no cap, and supporting yourself would spend the action that it is meant to help."
        ),
    ),
    Ruling(
        "grail.trooper-attack",
        _.later("Damage is halved once and rounded down."),
        _.later("The page mentions the halving twice, for the same action, and gives no rounding."),
    ),
    Ruling(
        "grail.trooper-attack",
        _.later("Troopers take goes and attack like anyone else."),
        _.later("The page calls them characters and does not limit them."),
    ),
    Ruling(
        "grail.defeat",
        _.later("A side that is left alone wins, even if the others fled."),
        _.later("The page names no winner, and that side holds the field."),
    ),
    Ruling(
        "grail.covering",
        _.later("May a character in the rear cover?"),
        _.later("The page lets a rear character be covered, but makes no exception for the one who covers."),
        "cover_from_rear",
    ),
    Ruling(
        "grail.covering",
        _.later("A lost go stays lost when a new turn begins."),
        _.later("Otherwise Covering would be free for anyone who had already acted."),
    ),
    Ruling(
        "grail.covering",
        _.later("You decide after the damage is known, and nobody can cover the one who is covering."),
        _.later("Covering is declared as damage is about to be taken, and one blow needs only one bearer."),
    ),
    Ruling(
        "grail.alliance",
        _.later("Each allied faction still needs a character of its own in front."),
        _.later("Placement is by faction, and an alliance can break at any time."),
    ),
    Ruling(
        "grail.betrayal",
        _.later("Each character may betray at the start of its own go, even after allies have acted."),
        _.later("The page puts the question after a character's go has begun and before its actions."),
    ),
    Ruling(
        "grail.betrayal",
        _.later(
            "The betrayer's faction leaves the alliance at once, and Support between it and the others "
            "ends. They finish the shared go, then roll initiative separately."
        ),
        _.later("The page resumes the go but does not say what becomes of the alliance."),
    ),
    Ruling(
        "grail.ambush",
        _.later(
            "An ambush deals damage like the stand-in attack, with luck as its stat. It can be covered, "
            "and it costs no action."
        ),
        _.later(
            "The companion page's damage rule could not be found, and the combat page puts both actions "
            "after the ambush."
        ),
    ),
]
