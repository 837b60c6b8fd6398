"""The card game as the shared widgets see it."""

from collections.abc import Collection, Mapping, Sequence

from threefronts.rules.cards.fighter import CardsEncounter
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.state import CardsState
from threefronts.rules.core.table import Event, Move, Refusal
from threefronts.rules.core.tape import Question
from threefronts.rules.language import Catalog
from threefronts.widgets.cards import board, log, prompts
from threefronts.widgets.cards.grid import SIDE_NAMES
from threefronts.widgets.cards.playing_cards import suit_rows
from threefronts.widgets.guide import ExerciseKind, Guide, Log
from threefronts.widgets.kit.markup import Child

_ = Catalog(__name__)


class CardsGuide(Guide):
    default_sample = "wolves"

    def board(self, state: CardsState, sees: Collection[int], active: int | None) -> Child:
        return board.board(state, sees, active)

    def placement(self, encounter: CardsEncounter, selected: int | None) -> Child:
        return board.placement(encounter, selected)

    def tell(self, event: Event, encounter: CardsEncounter, sees: Collection[int]) -> Log | None:
        return log.tell(event, encounter, sees)

    def ask(self, question: Question, state: CardsState) -> Child:
        return prompts.ask(question, state)

    def name_move(self, question: Question, state: CardsState, move: Move) -> tuple[str, Child]:
        return prompts.name_move(question, state, move)

    def name_item(self, question: Question, state: CardsState, item: int) -> Child:
        return prompts.name_item(question, state, item)

    def pile_rows(self, question: Question) -> Sequence[Sequence[int]]:
        return [question.pile] if question.purpose == "order" else suit_rows(question.pile)

    def refuse(self, refusal: Refusal, encounter: CardsEncounter) -> Child:
        return prompts.refuse(refusal, encounter)

    def name_team(self, team: str) -> str:
        return str(SIDE_NAMES[team])

    def closed_form(self, encounter: CardsEncounter, attacker: int, target: int, attack_type: str) -> Child:
        from threefronts.widgets.cards.derivation import chance_to_hurt

        return chance_to_hurt(encounter, attacker, target, attack_type)

    def play_aid(self, encounter: CardsEncounter) -> tuple[str, Child]:
        from threefronts.widgets.cards.play_aid import formation_mat

        return _("Formation mat and hate grid"), formation_mat(encounter)

    def summary_extras(self, rulings: Rulings) -> Child:
        from threefronts.widgets.cards.tables import summary

        return summary(rulings)

    @property
    def exercises(self) -> Mapping[str, ExerciseKind]:
        from threefronts.widgets.cards.exercises import EXERCISES

        return EXERCISES


GUIDE = CardsGuide()
