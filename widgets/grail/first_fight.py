"""The five-minute first fight."""

from threefronts.rules.language import Catalog
from threefronts.widgets.guide import FirstFight

_ = Catalog(__name__)

FIRST_FIGHT = FirstFight(
    sample="first-fight",
    seed=7,
    welcome=_.later(
        "You play Red: Teo, a Master, and the Dawn Knight, the Servant at Teo's side. Blue bars the gate. "
        "Most fights here end with no winner, so just hurt them more than they hurt you before the "
        "clock runs out."
    ),
    lessons={
        "grail.turn-limit": _.later(
            "Fights here are short. The number of factions sets a limit, and when it is reached "
            "the scene ends, whoever is still standing."
        ),
        "grail.initiative": _.later(
            "Factions act in order of initiative. It is rolled again every turn, so going last now "
            "may be followed by going first."
        ),
        "grail.faction-go": _.later(
            "A faction's characters act one after another, in an order that it picks. "
            "Let Teo go first: help is useful only before the attack."
        ),
        "grail.actions": _.later(
            "Each character has a main action and a sub action, in either order. Try this: Teo supports "
            "the Knight and ends the go, staying in front although the ★ says to fall back. "
            "Then the Knight attacks."
        ),
        "grail.support": _.later(
            "Support lends your strength or magic to an ally's attacks until the turn ends. "
            "It protects nobody."
        ),
        "grail.move": _.later(
            "The rear is safe from ordinary attacks, but nobody attacks or supports from there. "
            "One character must always stay in front."
        ),
        "grail.attack-check": _.later(
            "Both characters make a check, and the attacker needs the higher result. These sums are "
            "this book's stand-in, since the game's own attack rules could not be found."
        ),
        "grail.covering": _.later(
            "Covering takes an ally's damage for them. "
            "It needs no action now, but it costs your whole next go."
        ),
        "grail.flee": _.later(
            "Fleeing takes the whole faction away, but only in a go when no ally attacks or supports."
        ),
        "grail.defeat": _.later(
            "At 0 HP a character is out. A faction fights on while it has a Master or a Servant."
        ),
    },
    reader_plays=(0, 1),
)
