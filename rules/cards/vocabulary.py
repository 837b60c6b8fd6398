"""The card game's words for effects: the shared ones, and those that only cards and a grid give."""

from dataclasses import replace
from typing import Any

from threefronts.rules.cards.combatant import STAT, Combatant
from threefronts.rules.cards.formulas import ATTACKS, DEFENSES, TERMS
from threefronts.rules.core.keys import keys_of
from threefronts.rules.effects import words
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ACTION, FOR_A_WHILE, Moment, Verb, standing
from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)

RULE = "cards.effects"
ATTACK_CARD, DEFENSE_CARD = "attack_card", "defense_card"
WITH_A_CARD = (ATTACK_CARD, DEFENSE_CARD)
ATTACK_TYPES = {"physical": _.later("Physical"), "magic": _.later("Magic")}
SUIT_NAMES = {
    "hearts": _.later("Hearts"),
    "clubs": _.later("Clubs"),
    "spades": _.later("Spades"),
    "diamonds": _.later("Diamonds"),
}
AREAS = {
    "behind": _.later("the enemy just behind"),
    "beside": _.later("the enemy to one side"),
    "lane": _.later("everyone in the lane who is within range"),
    "line": _.later("everyone farther down the lane"),
}
CLASSLESS = "classless"
CLASSES = {
    "fighter": _.later("fighter"),
    "thief": _.later("thief"),
    "ninja": _.later("ninja"),
    "paladin": _.later("paladin"),
    "magic_warrior": _.later("magic warrior"),
    CLASSLESS: _.later("skill of no class"),
}


def _card_moment(label: Phrase) -> Moment:
    return Moment(label, label, is_declaring=True, has_subject=False)


def _with_a_card(label: Phrase, clause: Phrase) -> Verb:
    return Verb(label, clause, "declared", WITH_A_CARD)


def _for_a_class(label: Phrase, clause: Phrase) -> Verb:
    return Verb(label, clause, "standing", takes=("what", *FOR_A_WHILE), what="tag")


def _spell(label: Phrase, clause: Phrase, with_amount: Phrase) -> Verb:
    return Verb(label, clause, "declared", (ACTION,), takes=("amount",), with_amount=with_amount)


_MOMENTS = {
    ATTACK_CARD: replace(_card_moment(_.later("With an attack card")), is_attacking=True),
    DEFENSE_CARD: _card_moment(_.later("With a defense card")),
}
_VERBS = {
    "declare": _with_a_card(_.later("May be declared"), _.later("it may be declared")),
    "from_hand": _with_a_card(_.later("Played from the hand"), _.later("the card may come from the hand")),
    "hand_only": _with_a_card(_.later("Only from the hand"), _.later("the card must come from the hand")),
    "cover": Verb(
        _.later("Takes a hit for an ally"),
        _.later("the holder plays a hand card to take the attack for an ally beside or just behind"),
        "declared",
        (DEFENSE_CARD,),
    ),
    "attack": Verb(
        _.later("Make an attack"),
        _.later("the holder makes a {what} attack"),
        "declared",
        (ACTION,),
        needs=("what",),
        what="choice",
        choices=ATTACK_TYPES,
    ),
    "line_spell": Verb(
        _.later("Line spell"), _.later("a magic attack covers the rest of the lane"), "declared", (ACTION,)
    ),
    "healing_spell": _spell(
        _.later("Healing spell"),
        _.later("an ally regains HP equal to a card plus magecraft"),
        _.later("an ally regains HP equal to a card plus magecraft plus {amount}"),
    ),
    "barrier_spell": _spell(
        _.later("Barrier spell"),
        _.later("an ally's defenses rise for the turn by half a card"),
        _.later("an ally's defenses rise for the turn by half a card plus {amount}"),
    ),
    "area": Verb(
        _.later("Wider area"),
        _.later("{to}'s attack also hits {what}"),
        "standing",
        needs=("what",),
        takes=FOR_A_WHILE,
        what="choice",
        choices=AREAS,
    ),
    "more_hate": standing(
        _.later("Extra hate"), _.later("hate {signed} from whoever {to} attacks"), ("amount",)
    ),
    "hate": Verb(
        _.later("Change hate"),
        _.later("hate for the holder {signed} in {to}"),
        "deed",
        needs=("amount", "to"),
    ),
    "no_hate": _for_a_class(_.later("Draws no hate"), _.later("{to} draws no hate")),
    "link": _for_a_class(_.later("Allows two skills at once"), _.later("{to} may use two skills at once")),
    "getaway": replace(
        standing(
            _.later("Helps the party flee"), _.later("nobody on {to}'s side halves a card while fleeing")
        ),
        can_be_used_up=False,
    ),
}
_TAGS: dict[str, Any] = {
    **ATTACK_TYPES,
    **SUIT_NAMES,
    **{formula.name: formula.label for pair in ATTACKS.values() for formula in pair},
    **{formula.name: formula.label for formula in DEFENSES["physical"]},
    "ranged": _.later("ranged"),
    "shot": _.later("shot"),
    "thrown": _.later("thrown"),
    "melee": _.later("melee"),
    **CLASSES,
}

VOCABULARY = Vocabulary(
    rule=RULE,
    stats={name: key for name, key in keys_of(Combatant).items() if key.kind is STAT or name == "range"},
    moments={**_MOMENTS, **words.MOMENTS},
    verbs={**words.VERBS, **_VERBS},
    tags={**words.TAGS, **_TAGS},
    figures={
        **words.FIGURES,
        "distance": _.later("distance"),
        "row": _.later("row"),
        "year": TERMS["year"],
    },
    traits={"adjacent": _.later("next to the holder"), "fleeing": _.later("fleeing")},
)
