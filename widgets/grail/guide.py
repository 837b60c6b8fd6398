"""The Grail War game, as the shared widgets see it."""

from collections.abc import Collection, Mapping

from threefronts.rules.core.table import Event, Move, Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.state import GrailState
from threefronts.rules.language import Catalog
from threefronts.widgets.grail import board, log, play_aid, prompts
from threefronts.widgets.grail.reasons import reason
from threefronts.widgets.guide import ExerciseKind, Guide, Log
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)


class GrailGuide(Guide):
    default_sample = "bridge"
    types_figures = True

    def board(self, state: GrailState, sees: Collection[int], active: int | None) -> Child:
        return board.board(state, active)

    def placement(self, encounter: GrailEncounter, selected: int | None) -> Child:
        return board.placement(encounter, selected)

    def tell(self, event: Event, encounter: GrailEncounter, sees: Collection[int]) -> Log:
        return log.tell(event, encounter)

    def ask(self, question: Question, state: GrailState) -> Child:
        return prompts.ask(question, state)

    def name_move(self, question: Question, state: GrailState, move: Move) -> tuple[str, Child]:
        return prompts.name_move(question, state, move)

    def refuse(self, refusal: Refusal, encounter: GrailEncounter) -> Child:
        return reason(refusal, encounter)

    def name_team(self, team: str) -> str:
        return team

    def caveat(self) -> Child:
        return tag("span.tf-grail-caveat", GAME.caveat)

    def closed_form(self, encounter: GrailEncounter, attacker: int, target: int, attack_type: str) -> Child:
        from threefronts.widgets.grail.derivation import closed_form

        return closed_form(encounter, attacker, target, attack_type)

    def play_aid(self, encounter: GrailEncounter) -> tuple[str, Child]:
        return _("Faction clock"), play_aid.faction_clock(encounter)

    def summary_extras(self, rulings: Rulings) -> Child:
        return play_aid.summary_extras(rulings)

    @property
    def exercises(self) -> Mapping[str, ExerciseKind]:
        from threefronts.widgets.grail.exercises import EXERCISES

        return EXERCISES


GUIDE = GrailGuide()
