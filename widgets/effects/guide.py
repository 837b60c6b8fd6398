"""A game's guide, with the words for effects added."""

from dataclasses import replace
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.table import Event, Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.effects.choices import Hold, Invoke
from threefronts.rules.effects.tactics import DECISION
from threefronts.widgets.effects import log, prompts
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.guide import Guide, Log
from threefronts.widgets.kit.markup import Child


def with_effects(own: Guide[Any]) -> Guide[Any]:
    def tell(event: Event, encounter: AnyEncounter) -> Log | None:
        teller = None if event.kind in own.retold else log.TELLERS.get(event.kind)
        return teller(wording_for(encounter), event.facts) if teller else own.tell(event, encounter)

    def refuse(refusal: Refusal, encounter: AnyEncounter) -> Child:
        if refusal.reason in log.REFUSALS:
            return log.refuse(refusal, wording_for(encounter))
        return own.refuse(refusal, encounter)

    def ask(question: Question, state: Any) -> Child:
        return (prompts.ask if question.purpose == DECISION else own.ask)(question, state)

    def name_move(question: Question, state: Any, move: Any) -> tuple[str, Child]:
        if isinstance(move, Invoke | Hold):
            return prompts.name_move(state, move)
        return own.name_move(question, state, move)

    return replace(own, tell=tell, refuse=refuse, ask=ask, name_move=name_move)
