"""The Occult game's rules, each in a line, with the book's rulings and the game's terms."""

from threefronts.rules.language import Catalog
from threefronts.widgets.occult.rulings import RULINGS
from threefronts.widgets.occult.terms import TERMS
from threefronts.widgets.rulebook import Rule, Rulebook, Standing

_ = Catalog(__name__)

_RULES = (
    Rule(
        "occult.round",
        Standing.RULE,
        "round",
        _.later("The round"),
        _.later(
            "Rounds repeat until the fight is decided. Each has an initiative phase, a battle phase and "
            "an end phase."
        ),
    ),
    Rule(
        "occult.initiative",
        Standing.RULE,
        "round",
        _.later("The initiative phase"),
        _.later(
            "Everyone is placed in the front or the rear, initiative skills are declared, and the order "
            "of turns is set."
        ),
    ),
    Rule(
        "occult.cost-reduction",
        Standing.RULE,
        "round",
        _.later("Cost reduction"),
        _.later("Skills that reduce costs take effect before all other skills."),
    ),
    Rule(
        "occult.party-ward",
        Standing.COMPANION,
        "round",
        _.later("Raising the party's ward"),
        _.later("Some skills add to the ward of a whole side."),
    ),
    Rule(
        "occult.reach",
        Standing.RULE,
        "round",
        _.later("Reach"),
        _.later("From the front you reach only the enemy front. From the rear you reach both enemy rows."),
    ),
    Rule(
        "occult.rear",
        Standing.RULE,
        "round",
        _.later("Holding the front"),
        _.later("A side can use its rear only while someone holds its front."),
    ),
    Rule(
        "occult.order",
        Standing.RULE,
        "round",
        _.later("Turn order"),
        _.later("In the battle phase everyone takes one turn, highest action value first."),
    ),
    Rule(
        "occult.end-phase",
        Standing.RULE,
        "round",
        _.later("The end phase"),
        _.later(
            "Characters may use items, and skills that heal, cure or revive. Once all have declared, the "
            "round ends."
        ),
    ),
    Rule(
        "occult.hand-over",
        Standing.RULE,
        "round",
        _.later("Handing over an item"),
        _.later(
            "Passing an item costs your turn in the battle phase. It is free in the end phase and while "
            "exploring."
        ),
    ),
    Rule(
        "occult.action",
        Standing.RULE,
        "declarations",
        _.later("Action declaration"),
        _.later(
            "Only the active character declares an action: attack, healing and modifier skills, or a "
            "proposal to the GM."
        ),
    ),
    Rule(
        "occult.one-attack",
        Standing.RULE,
        "declarations",
        _.later("One attack skill"),
        _.later(
            "An attack uses one physical or curse attack skill. Only Bind Rune or Magical Paradigm Shift "
            "lets you combine them."
        ),
    ),
    Rule(
        "occult.modifier",
        Standing.COMPANION,
        "declarations",
        _.later("Modifiers"),
        _.later("A modifier skill adds to an attack's check and damage."),
    ),
    Rule(
        "occult.cost",
        Standing.COMPANION,
        "declarations",
        _.later("Essence and limited uses"),
        _.later("Skills cost essence, and some can be used only a few times."),
    ),
    Rule(
        "occult.healing",
        Standing.RULING,
        "declarations",
        _.later("Healing, curing and reviving"),
        _.later("Aid reaches any ally and needs no check. HP never rises above its full value."),
    ),
    Rule(
        "occult.proposal",
        Standing.RULE,
        "declarations",
        _.later("Proposals to the GM"),
        _.later("On your turn you may propose something that no skill covers, for the GM to rule on."),
    ),
    Rule(
        "occult.reactions",
        Standing.RULE,
        "reactions",
        _.later("Reaction declarations"),
        _.later("The others may react, then the active character, and so on until nobody can or will."),
    ),
    Rule(
        "occult.action-closed",
        Standing.RULE,
        "reactions",
        _.later("The action is closed"),
        _.later("Once reactions begin, nothing can be added to the action declaration."),
    ),
    Rule(
        "occult.nullify",
        Standing.RULE,
        "reactions",
        _.later("Nullifying"),
        _.later(
            "A nullified attack gets no check and, a few skills aside, deals no damage and has no added "
            "effect."
        ),
    ),
    Rule(
        "occult.reflect",
        Standing.COMPANION,
        "reactions",
        _.later("Reflecting"),
        _.later("Some reactions turn an attack back on the attacker."),
    ),
    Rule(
        "occult.check",
        Standing.RULE,
        "damage",
        _.later("The opposed check"),
        _.later(
            "Physical: accuracy + 2d6 against evasion + 2d6. Curse: curse power + 2d6 on both sides. The "
            "higher total wins, and a skill may call for another check."
        ),
    ),
    Rule(
        "occult.outcome",
        Standing.RULE,
        "damage",
        _.later("Hit or miss"),
        _.later(
            "If the defender wins, nothing happens. If the attacker wins, a status-only attack applies "
            "its status, and any other rolls damage."
        ),
    ),
    Rule(
        "occult.damage",
        Standing.RULE,
        "damage",
        _.later("Damage"),
        _.later("Actual damage is the damage roll minus ward and reduction, never below 0. It comes off HP."),
    ),
    Rule(
        "occult.status-at-zero",
        Standing.RULE,
        "damage",
        _.later("A status at 0 damage"),
        _.later("A status attached to a hit lands even when the actual damage is 0."),
    ),
    Rule(
        "occult.direct-damage",
        Standing.RULE,
        "damage",
        _.later("Direct damage"),
        _.later("A skill that “deals actual damage” takes its whole damage roll off HP."),
    ),
    Rule(
        "occult.statuses",
        Standing.SAMPLE,
        "damage",
        _.later("Statuses"),
        _.later(
            "Poisoned loses 2 HP each end phase, dazed takes −2 on checks, and bound loses the next turn."
        ),
    ),
    Rule(
        "occult.down",
        Standing.RULING,
        "damage",
        _.later("Going down"),
        _.later("A character at 0 HP is down. A side loses when all of it is down."),
    ),
    Rule(
        "occult.cover",
        Standing.RULE,
        "covering",
        _.later("Covering"),
        _.later("Cover one ally against an attack on everyone, and you take actual damage twice."),
    ),
    Rule(
        "occult.redirect",
        Standing.RULE,
        "covering",
        _.later("Redirecting"),
        _.later(
            "Draw an attack on everyone onto one character, and they take actual damage once for each "
            "party member, themselves included."
        ),
    ),
)

_NOT_COVERED = (
    _.later("Making characters, and where the action value and the other stats come from."),
    _.later("The lists of skills, items and enemies, with their costs and damage dice."),
    _.later("What each status does and how long it lasts."),
    _.later("What happens at 0 HP, and what decides a fight."),
    _.later("Critical hits and fumbles."),
    _.later("Fleeing, surrender and surprise."),
    _.later("The diagrams of the round and the turn, which the text mentions but our copy lacks."),
)

RULEBOOK = Rulebook(_RULES, RULINGS, TERMS, _NOT_COVERED)
