"""The Occult game, as the shared widgets see it."""

from collections.abc import Collection, Mapping

from threefronts.rules.core.table import Event, Move, Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.occult.combatant import SIDES
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.state import OccultState
from threefronts.widgets.guide import ExerciseKind, Guide, Log
from threefronts.widgets.kit.markup import Child
from threefronts.widgets.occult import board, log, play_aid, prompts


class OccultGuide(Guide):
    default_sample = "mountain-pass"
    types_figures = True

    def board(self, state: OccultState, sees: Collection[int], active: int | None) -> Child:
        return board.board(state, active)

    def placement(self, encounter: OccultEncounter, selected: int | None) -> Child:
        return board.placement(encounter, selected)

    def tell(self, event: Event, encounter: OccultEncounter, sees: Collection[int]) -> Log:
        return log.tell(event, encounter)

    def ask(self, question: Question, state: OccultState) -> Child:
        return prompts.ask(question, state)

    def name_move(self, question: Question, state: OccultState, move: Move) -> tuple[str, Child]:
        return prompts.name_move(question, state, move)

    def refuse(self, refusal: Refusal, encounter: OccultEncounter) -> Child:
        return prompts.refuse(refusal, encounter)

    def name_team(self, team: str) -> str:
        return str(SIDES[team])

    def closed_form(self, encounter: OccultEncounter, attacker: int, target: int, attack_type: str) -> Child:
        from threefronts.widgets.occult.derivation import closed_form

        return closed_form(encounter, attacker, target, attack_type)

    def play_aid(self, encounter: OccultEncounter) -> tuple[str, Child]:
        return play_aid.play_aid(encounter)

    def summary_extras(self, rulings: Rulings) -> Child:
        return play_aid.summary_extras(rulings)

    @property
    def exercises(self) -> Mapping[str, ExerciseKind]:
        from threefronts.widgets.occult.exercises import EXERCISES

        return EXERCISES


GUIDE = OccultGuide()
