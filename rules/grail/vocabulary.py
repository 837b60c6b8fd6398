"""The words that the Grail War adds to the shared effects."""

from threefronts.rules.core.keys import keys_of
from threefronts.rules.effects import words
from threefronts.rules.effects.vocabulary import Vocabulary
from threefronts.rules.effects.words import ACTION, Counter, Moment, Verb
from threefronts.rules.grail.combatant import STATS, Combatant
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

ATTACK_TYPES = {"physical": _.later("Physical attack"), "magic": _.later("Magic attack")}
FACTION_START, FACTION_END = "faction_start", "faction_end"
SEALS, PHANTASM = "seals", "phantasm"

_MOMENTS = {
    FACTION_START: Moment(
        _.later("Start of the faction's go"), _.later("When the faction of {who} begins its go")
    ),
    FACTION_END: Moment(_.later("End of the faction's go"), _.later("When the faction of {who} ends its go")),
}
_ATTACK = Verb(
    _.later("Attack"),
    _.later("a {what}"),
    "declared",
    (ACTION,),
    ("what",),
    what="choice",
    choices=ATTACK_TYPES,
)
_TAGS = {
    "physical": _.later("physical"),
    "magic": _.later("magical"),
    "initiative": _.later("initiative"),
    "ambush": _.later("ambush"),
    "flee": _.later("fleeing"),
    "pursuit": _.later("pursuit"),
}
_TRAITS = {
    "front": _.later("in front"),
    "rear": _.later("in the rear"),
    "master": _.later("a Master"),
    "servant": _.later("a Servant"),
    "trooper": _.later("a trooper"),
    "own_servant": _.later("the holder's own Servant"),
    "supporting": _.later("giving Support"),
}
_COUNTERS = {
    # Three must last the whole war, so tactics spend one only on a knockout.
    SEALS: Counter(_.later("command seals"), worth=16, start=3, one=_.later("command seal")),
    PHANTASM: Counter(_.later("Noble Phantasm counters"), worth=0.6, one=_.later("Noble Phantasm counter")),
}

VOCABULARY = Vocabulary(
    rule="grail.effects",
    stats={stat: keys_of(Combatant)[stat] for stat in STATS},
    moments=words.MOMENTS | _MOMENTS,
    verbs={"attack": _ATTACK} | words.VERBS,
    tags=words.TAGS | _TAGS,
    traits=_TRAITS,
    counters=_COUNTERS,
)
