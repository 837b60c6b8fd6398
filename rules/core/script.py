"""Fights with every card, die and choice written out, for worked examples and scenarios."""

from collections.abc import Iterable

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.fight import Fight
from threefronts.rules.language import Catalog

_ = Catalog(__name__)


def scripted(
    encounter: AnyEncounter,
    script: Iterable[tuple[str, str | None, object]],
    typed: Iterable[str] = ("roll", "draw"),
) -> Fight:
    """Play (purpose, name, answer) lines. A line that the engine did not ask for is an error."""
    fight = Fight(encounter, seed=0)
    fight.controlled = set(range(len(encounter.combatants)))
    fight.typed = set(typed)
    for line, (purpose, name, answer) in enumerate(script, 1):
        while fight.question and fight.question.kind not in {"choose", *fight.typed}:
            fight.next()
        with located(_("line {number}", number=line)):
            if not (question := fight.question):
                raise InputError(_("The fight is already over."))
            if (question.purpose, question.who) != (purpose, -1 if name is None else encounter.who(name)):
                asked = encounter.combatants[question.who].name if question.who >= 0 else None
                raise InputError(_("The fight asks for {question}.", question=(question.purpose, asked)))
            fight.answer(answer)
    return fight
