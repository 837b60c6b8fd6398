"""The round and the turn as flowcharts, redrawn from the source's text."""

from threefronts.rules.language import Catalog
from threefronts.widgets.occult.chapters.flowchart import Box, Flowchart

_ = Catalog(__name__)

_PHASES = {(1, 3): _.later("Initiative phase"), (4, 6): _.later("Battle phase"), (7, 7): _.later("End phase")}


class RoundFlow(Flowchart):
    title = _.later("The flow of a round")
    bands = _PHASES
    boxes = (
        Box(
            "occult.round",
            _.later("A round begins"),
            _.later("Every round runs through the same three phases."),
        ),
        Box(
            "occult.rear",
            _.later("Take your rows"),
            _.later(
                "Everyone stands in the front or the rear. A side may use its rear only while someone "
                "holds its front."
            ),
        ),
        Box(
            "occult.cost-reduction",
            _.later("Cost reduction"),
            _.later(
                "Skills that reduce costs go ahead of every other skill, so the rest are already cheaper."
            ),
        ),
        Box(
            "occult.initiative",
            _.later("Initiative skills and turn order"),
            _.later("Other initiative skills are declared, and everyone lines up by action value."),
        ),
        Box(
            "occult.order",
            _.later("The next character takes a turn"),
            _.later(
                "Of those who have not had a turn, the highest action value becomes the active character."
            ),
        ),
        Box(
            "occult.down",
            _.later("Is a whole side down?"),
            _.later("The fight can be decided in the middle of a round."),
            exit_on=True,
            aside=Box(
                "occult.down",
                _.later("The fight is over"),
                _.later("The side that is still standing wins, and the round is not played out."),
                is_final=True,
            ),
        ),
        Box(
            "occult.order",
            _.later("Is anyone still to act?"),
            _.later("The battle phase lasts until everyone has had one turn."),
            exit_on=True,
            back_to=4,
        ),
        Box(
            "occult.end-phase",
            _.later("Items, healing, curing, reviving"),
            _.later(
                "Everyone declares an item, a skill of these kinds, or nothing. Handing over items is free."
            ),
        ),
        Box(
            "occult.round",
            _.later("The round ends"),
            _.later("When all have declared, the next round opens with a new initiative phase."),
            back_to=0,
        ),
    )


class TurnFlow(Flowchart):
    title = _.later("The flow of a turn")
    boxes = (
        Box(
            "occult.action",
            _.later("Action declaration"),
            _.later(
                "The active character declares an attack with any modifiers, or healing, or a proposal to "
                "the GM."
            ),
        ),
        Box(
            "occult.reactions",
            _.later("Does anyone react?"),
            _.later(
                "The others get the first chance, then the active character. From here on, the action "
                "cannot be added to."
            ),
            exit_on=True,
            aside=Box(
                "occult.reactions",
                _.later("Reaction declaration"),
                _.later(
                    "The reaction joins the chain, and can be answered in its turn. This repeats until "
                    "nobody can or will react."
                ),
                back_to=1,
            ),
        ),
        Box(
            "occult.nullify",
            _.later("Is the action nullified?"),
            _.later("A nullifying skill counts only if no later reaction has canceled it."),
            exit_on=True,
            aside=Box(
                "occult.nullify",
                _.later("Nothing lands"),
                _.later(
                    "There is no check. A few skills aside, there is no damage and no added effect either."
                ),
            ),
        ),
        Box(
            "occult.action",
            _.later("Is it an attack?"),
            _.later("Only attacks go to an opposed check."),
            exit_on=False,
            aside=Box(
                "occult.healing",
                _.later("It takes effect"),
                _.later("Healing is rolled, or the GM rules on the proposal."),
            ),
        ),
        Box(
            "occult.check",
            _.later("Opposed check: does the attacker win?"),
            _.later(
                "Physical: accuracy + 2d6 against evasion + 2d6. Curse: curse power + 2d6 on both sides."
            ),
            exit_on=False,
            aside=Box(
                "occult.outcome",
                _.later("A miss"),
                _.later("The defender has won, so no damage is rolled and no status lands."),
            ),
        ),
        Box(
            "occult.outcome",
            _.later("Does it deal damage?"),
            _.later("Some attacks do nothing but inflict a status."),
            exit_on=False,
            aside=Box(
                "occult.outcome",
                _.later("The status lands"),
                _.later("A status-only attack needs no damage roll."),
            ),
        ),
        Box(
            "occult.direct-damage",
            _.later("Roll damage: is it direct?"),
            _.later("A skill is direct if its text says that it “deals actual damage”."),
            exit_on=True,
            aside=Box(
                "occult.direct-damage",
                _.later("The whole roll comes off HP"),
                _.later("Ward and reduction do not count. Any attached status lands too."),
            ),
        ),
        Box(
            "occult.damage",
            _.later("Subtract ward and reduction"),
            _.later("What is left, if anything, comes off HP. An attached status lands even at 0."),
        ),
        Box(
            "occult.order",
            _.later("The turn ends"),
            _.later("The next character in the order becomes active."),
        ),
    )
