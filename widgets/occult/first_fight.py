"""The first fight, and the lesson that goes with each rule in it."""

from threefronts.rules.language import Catalog
from threefronts.widgets.guide import FirstFight

_ = Catalog(__name__)

FIRST_FIGHT = FirstFight(
    sample="first-night",
    seed=23,
    welcome=_.later(
        "You play Ren, who fights up close, and Sae, who curses from behind him. Bring both enemies to 0 HP."
    ),
    lessons={
        "occult.action": _.later(
            "Everyone gets one turn a round, highest action value first. On your turn you declare one "
            "action. Try an attack."
        ),
        "occult.reach": _.later(
            "From the front, Ren reaches only the enemy front. From the rear, Sae reaches both enemy rows."
        ),
        "occult.check": _.later(
            "Both sides roll 2d6, and the higher total wins. A weapon sets accuracy against evasion; a "
            "curse sets curse power against curse power."
        ),
        "occult.damage": _.later(
            "A hit rolls its own damage dice, and the target's ward and reduction come off the result. "
            "How well you won the check does not matter."
        ),
        "occult.reactions": _.later(
            "Before any dice are rolled, others may answer an action with a reaction skill. Passing is "
            "always allowed, and saves essence."
        ),
        "occult.nullify": _.later("A nullified attack ends there: no check, no damage and no status."),
        "occult.cover": _.later(
            "Covering takes an ally's share of an attack. Against an attack on everyone, that means "
            "taking actual damage twice."
        ),
        "occult.status-at-zero": _.later(
            "Ward can stop all of the damage, but a status that comes with a hit lands anyway."
        ),
        "occult.end-phase": _.later(
            "After the last turn comes the end phase. Healing here costs essence, but not a turn."
        ),
        "occult.rear": _.later(
            "Rows can change as each round opens, but someone must hold the front. If the front goes "
            "down, the rear has to move up."
        ),
        "occult.down": _.later("At 0 HP a character is down. When a whole side is down, the fight is over."),
    },
    reader_plays=(0, 1),
)
