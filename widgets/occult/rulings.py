"""Where the source is silent or unclear: what the book decides, and why."""

from threefronts.rules.language import Catalog
from threefronts.widgets.rulebook import Ruling

_ = Catalog(__name__)

RULINGS = (
    Ruling(
        "occult.initiative",
        _.later(
            "An encounter's rows are the first round's placement. From the second round on, each "
            "character may change rows once."
        ),
        _.later("The source places everyone in each initiative phase, and says no more."),
    ),
    Ruling(
        "occult.initiative",
        _.later(
            "A character may declare one cost-reducing skill and one other initiative skill. Each lasts "
            "for the round."
        ),
        _.later("The source gives no limit and no duration."),
    ),
    Ruling(
        "occult.party-ward",
        _.later("If several skills raise a side's ward, only the highest counts."),
        _.later("Otherwise a large party could shut out all damage."),
    ),
    Ruling(
        "occult.reach",
        _.later("Reach is played as written: the rear has the longer reach."),
        _.later("It looks reversed, but the wording is clear."),
    ),
    Ruling(
        "occult.reach",
        _.later("An attack on everyone reaches both rows, from either row."),
        _.later("The source's example has it strike the whole party."),
    ),
    Ruling(
        "occult.rear",
        _.later(
            "When the last of the front goes down, the rear moves up at once or in the next initiative "
            "phase. Until it does, the enemy front reaches nobody."
        ),
        _.later(
            "The source sets rows only in the initiative phase. Moving up at once, the default, wastes "
            "nobody's turn."
        ),
        "promotion",
    ),
    Ruling(
        "occult.order",
        _.later(
            "The action value is a number on the sheet. On a tie the party goes first, then whoever is "
            "listed first."
        ),
        _.later("The source gives no roll for it and no tiebreak."),
    ),
    Ruling(
        "occult.end-phase",
        _.later("Characters declare in turn order, one skill or item each."),
        _.later("The source has everyone declare, but gives no order or limit."),
    ),
    Ruling(
        "occult.action",
        _.later(
            "Anything that is not an attack needs no check, but can be reacted to. Healing is a whole "
            "action, and is not combined with other skills."
        ),
        _.later("The source calls for the check only after an attack skill, and shows no such combination."),
    ),
    Ruling(
        "occult.one-attack",
        _.later(
            "A combined attack makes one check, of its first attack skill's kind, and adds its damage "
            "rolls and effects together. Each combining skill admits one more attack."
        ),
        _.later("The source allows the combination without saying how to resolve it."),
    ),
    Ruling(
        "occult.one-attack",
        _.later(
            "If any of the combined skills deals direct damage or strikes everyone, the whole attack does."
        ),
        _.later("It is one attack, with one damage roll and one set of targets."),
    ),
    Ruling(
        "occult.cost",
        _.later("Essence is paid on declaring, even if the skill is then nullified or canceled."),
        _.later("Otherwise a skill that gets answered would cost nothing to try."),
    ),
    Ruling(
        "occult.healing",
        _.later("A revived character returns to their old row, and acts and reacts from the next round."),
        _.later("The source allows revival without saying when the revived rejoin the order."),
    ),
    Ruling(
        "occult.reactions",
        _.later(
            "The others react in turn order. The chain ends when everyone passes in a row, and the newest "
            "reaction resolves first."
        ),
        _.later("The source gives no order. Newest first lets one reaction answer another."),
    ),
    Ruling(
        "occult.reactions",
        _.later(
            "A reaction that costs nothing and has no limit on uses can be declared once a chain by each "
            "character."
        ),
        _.later("Two free skills could otherwise answer each other forever."),
    ),
    Ruling(
        "occult.nullify",
        _.later("A nullifying skill can itself be answered."),
        _.later("The source mentions only the evading side here, but then lets anyone go on reacting."),
    ),
    Ruling(
        "occult.nullify",
        _.later(
            "When a nullifying skill lets statuses through, they land on the original targets with no check."
        ),
        _.later("The source says that exceptions exist, but not how they work."),
    ),
    Ruling(
        "occult.reflect",
        _.later(
            "A reflected attack needs no check, and meets the attacker's own ward and reduction. Against "
            "an attack on everyone, only the reflector's share is turned back."
        ),
        _.later("The combat page does not describe reflecting."),
    ),
    Ruling(
        "occult.check",
        _.later("A tied check goes to the defender, goes to the attacker, or is rolled again."),
        _.later(
            "The source says only that the higher total wins. By default an attacker who is not higher "
            "has not won."
        ),
        "ties",
    ),
    Ruling(
        "occult.check",
        _.later("There are no critical hits or fumbles."),
        _.later("The combat page mentions none."),
    ),
    Ruling(
        "occult.damage",
        _.later("Damage dice belong to the skill or weapon."),
        _.later("The source speaks of a damage roll without giving its dice."),
    ),
    Ruling(
        "occult.direct-damage",
        _.later("Direct damage skips ward and reduction, but not the opposed check."),
        _.later("The source mentions it only at the damage step, after the check."),
    ),
    Ruling(
        "occult.down",
        _.later("Going down ends all statuses, and the fight ends the moment a whole side is down."),
        _.later("The source says only that rounds go on until the fight is decided."),
    ),
    Ruling(
        "occult.cover",
        _.later(
            "An attack on everyone has one attack roll and one damage roll, and each target makes a "
            "defense roll."
        ),
        _.later("The source counts the damage in such an attack, but not the rolls."),
    ),
    Ruling(
        "occult.cover",
        _.later(
            "Covering and redirecting are reactions, and work from either row. The coverer's ward and "
            "reduction come off each share."
        ),
        _.later("The source repeats actual damage, which is what remains after ward and reduction."),
    ),
    Ruling(
        "occult.cover",
        _.later(
            "Either the coverer makes one defense roll for every share, or each original target rolls for "
            "their own."
        ),
        _.later("The source does not say who defends. One roll, the default, is quicker."),
        "cover_roll",
    ),
    Ruling(
        "occult.redirect",
        _.later("Only party members who are standing count."),
        _.later("Those who are down are not targets, so they have no share."),
    ),
)
