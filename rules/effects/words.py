"""The moments, verbs and other words that mean the same in every game."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Literal

from threefronts.rules.language import Catalog, Phrase

_ = Catalog(__name__)


@dataclass(frozen=True)
class Moment:
    label: Phrase
    clause: Phrase
    """It opens a sentence, and may use {who} and the vocabulary's `nouns`."""
    is_declaring: bool = False
    """Whether the game itself offers the skill here, as one of its own moves."""
    is_attacking: bool = False
    """Whether a change to damage that is declared here is to the damage dealt, and not to any taken."""
    has_subject: bool = True
    """Whether it is someone's moment, so that `whose` can be asked."""
    has_other: bool = False
    """Whether there is an opponent. A declared skill answers such a moment only while it is in use."""
    figures: tuple[str, ...] = ()
    """What its amounts and conditions may use, besides the stats."""


@dataclass(frozen=True)
class Verb:
    label: Phrase
    clause: Phrase
    """It may use {amount}, {signed}, {what}, {to} and the vocabulary's `nouns`."""
    works: Literal["modifier", "standing", "deed", "declared"]
    """A modifier changes the check or damage that is under way. What is standing is looked up by the rules
    that it bears on. Both can be left on someone for a while. A deed happens once.
    What is declared is carried out by the game's own procedure."""
    at: tuple[str, ...] = ()
    """Where a modifier bears, the usual moment first; or the only moments of any other verb."""
    needs: tuple[str, ...] = ()
    """Those of an effect's keys that it must have."""
    takes: tuple[str, ...] = ()
    """Those that it may have, besides `when`, `whose` and `only_if`."""
    what: Literal["", "tag", "stat", "counter", "status", "name", "choice"] = ""
    choices: Mapping[str, Phrase] = field(default_factory=dict)
    until: str = ""
    """What ends it, where an effect does not say."""
    with_amount: Phrase | None = None
    """Where an amount is optional, the clause for an effect that has one. Its {to} is a foe by default."""
    is_in_odds: bool = False
    """For what is standing: whether the game's exact odds count it where it always applies."""
    rolls_dice: bool = True
    """False if nothing rolls its amount, unless it is left on someone."""
    can_be_used_up: bool = True
    """False if there is no moment at which it has applied."""


@dataclass(frozen=True)
class Counter:
    label: Phrase
    worth: float = 1
    """In HP, for the tactics."""
    start: int = 0
    """For whoever has a skill that spends it, unless their sheet says."""
    one: Phrase | None = None
    """Its label after a 1, if that differs."""


ALWAYS, ACTION, ANY_TIME = "always", "action", "any_time"
FIGHT_START, TURN_START, TURN_END = "fight_start", "turn_start", "turn_end"
GO_START, GO_END = "go_start", "go_end"
BEFORE_CHECK, AFTER_CHECK = "before_check", "after_check"
DEALING_DAMAGE, TAKING_DAMAGE = "dealing_damage", "taking_damage"
HIT, HURT, HALF_HP, FALL = "hit", "hurt", "half_hp", "fall"


def _of_everyone(label: Phrase, clause: Phrase) -> Moment:
    return Moment(label, clause, has_subject=False)


def _of_damage(label: Phrase, clause: Phrase) -> Moment:
    return Moment(label, clause, has_other=True, figures=("damage",))


MOMENTS = {
    ALWAYS: Moment(_.later("Always"), _.later("Always"), has_subject=False),
    ACTION: Moment(
        _.later("As an action"),
        _.later("As an action"),
        is_declaring=True,
        is_attacking=True,
        has_subject=False,
    ),
    ANY_TIME: Moment(_.later("At any time"), _.later("At any time"), has_subject=False),
    BEFORE_CHECK: Moment(
        _.later("Before a check"), _.later("Just before {who} makes a check"), has_other=True
    ),
    AFTER_CHECK: Moment(
        _.later("After a check"),
        _.later("Just after {who} makes a check"),
        has_other=True,
        figures=("total", "opposing"),
    ),
    DEALING_DAMAGE: _of_damage(_.later("On dealing damage"), _.later("When {who} is about to deal damage")),
    TAKING_DAMAGE: _of_damage(_.later("On taking damage"), _.later("When {who} is about to take damage")),
    HIT: _of_damage(_.later("After hitting"), _.later("After {who} hits")),
    HURT: _of_damage(_.later("After being hurt"), _.later("After {who} is hurt")),
    HALF_HP: _of_damage(_.later("At half HP"), _.later("When {who} is brought down to half {health}")),
    FALL: _of_damage(_.later("On falling"), _.later("When {who} falls")),
    FIGHT_START: _of_everyone(_.later("Start of the fight"), _.later("As the fight begins")),
    TURN_START: _of_everyone(_.later("Start of a turn or round"), _.later("At the start of each {cycle}")),
    TURN_END: _of_everyone(_.later("End of a turn or round"), _.later("At the end of each {cycle}")),
    GO_START: Moment(_.later("Start of a go"), _.later("When {who} begins a {go}")),
    GO_END: Moment(_.later("End of a go"), _.later("When {who} ends a {go}")),
}

FOR_A_WHILE = ("to", "lasts", "until")
_AMOUNT = ("amount",)


def _modifier(label: Phrase, clause: Phrase, *at: str) -> Verb:
    return Verb(label, clause, "modifier", at, _AMOUNT, ("what", "stacks", *FOR_A_WHILE), "tag")


def standing(label: Phrase, clause: Phrase, needs: tuple[str, ...] = (), until: str = "") -> Verb:
    return Verb(label, clause, "standing", needs=needs, takes=FOR_A_WHILE, until=until, rolls_dice=False)


VERBS = {
    "bonus": _modifier(
        _.later("Bonus or penalty to a check"),
        _.later("{signed} to {to}'s check"),
        BEFORE_CHECK,
        AFTER_CHECK,
    ),
    "reroll": Verb(
        _.later("Reroll"), _.later("the check is made again, and either result kept"), "deed", (AFTER_CHECK,)
    ),
    "more_damage": _modifier(
        _.later("More damage"), _.later("{to} deals {amount} more damage"), DEALING_DAMAGE, TAKING_DAMAGE
    ),
    "less_damage": _modifier(
        _.later("Less damage"), _.later("{to} takes {amount} less damage"), TAKING_DAMAGE, DEALING_DAMAGE
    ),
    "scale_damage": replace(
        _modifier(
            _.later("Percent of the damage"),
            _.later("{to} takes {amount}% of the damage"),
            TAKING_DAMAGE,
            DEALING_DAMAGE,
        ),
        takes=("what", *FOR_A_WHILE),
    ),
    "damage": Verb(
        _.later("Direct damage"),
        _.later("{amount} direct damage to {to}"),
        "deed",
        needs=("amount", "to"),
        takes=("stacks", *FOR_A_WHILE),
    ),
    "heal": Verb(
        _.later("Healing"),
        _.later("{to} regains {amount} {health}"),
        "deed",
        needs=_AMOUNT,
        takes=FOR_A_WHILE,
    ),
    "gain": Verb(
        _.later("Change a counter"),
        _.later("{what} {signed} for {to}"),
        "deed",
        needs=("what", "amount"),
        takes=("to",),
        what="counter",
    ),
    "stat": Verb(
        _.later("Change a stat"),
        _.later("{what} {signed} for {to}"),
        "standing",
        needs=("what", "amount"),
        takes=("stacks", *FOR_A_WHILE),
        what="stat",
        can_be_used_up=False,
    ),
    "status": Verb(
        _.later("Give a status"),
        _.later("{to} gets the status {what}"),
        "deed",
        needs=("what", "to"),
        takes=FOR_A_WHILE,
        what="status",
    ),
    "cure": Verb(
        _.later("End a status"), _.later("{to} is rid of {what}"), "deed", takes=("what", "to"), what="status"
    ),
    "range": standing(_.later("More range"), _.later("{signed} to {to}'s range"), _AMOUNT),
    "targets": standing(_.later("More targets"), _.later("{signed} to {to}'s number of targets"), _AMOUNT),
    "hits": standing(_.later("More hits"), _.later("{signed} to {to}'s number of hits"), _AMOUNT),
    "untargetable": replace(
        standing(_.later("Cannot be targeted"), _.later("{to} cannot be targeted")), can_be_used_up=False
    ),
    "strike_first": standing(_.later("Strike first"), _.later("{to} goes first")),
    "lose_go": standing(_.later("Lose a go"), _.later("{to} loses a {go}"), until="used"),
    "extra_go": Verb(_.later("Extra go"), _.later("{to} takes an extra {go}"), "deed", takes=("to",)),
    "summon": Verb(
        _.later("Summon"),
        _.later("summons {what} ×{amount}"),
        "deed",
        needs=("what", "sheet"),
        takes=_AMOUNT,
        what="name",
    ),
}

ATTACK, DEFENSE, DIRECT = "attack", "defense", "direct"
TAGS = {
    ATTACK: _.later("attack"),
    DEFENSE: _.later("defense"),
    DIRECT: _.later("direct damage"),
}
"""What a check or some damage is of. Both a hit and the damage that it deals are of an attack."""
FIGURES = {
    "hp": _.later("HP"),
    "max_hp": _.later("full HP"),
    "turn": _.later("turn number"),
    "damage": _.later("damage"),
    "total": _.later("check result"),
    "opposing": _.later("opposing result"),
}
