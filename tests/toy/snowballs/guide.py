"""The game's words and its board."""

from collections.abc import Collection

from snowballs.rules import Duck, Snowfield, Throw
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.table import Event
from threefronts.rules.core.tape import Question
from threefronts.rules.language import Catalog
from threefronts.widgets.guide import Guide, Log, plain_board
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import Child

_ = Catalog(__name__)

EVENTS = {
    "round": (_.later("Round {number}"), "heading"),
    "thrown": (_.later("{who} throws at {target}."), "hit"),
    "ducked": (_.later("{who} ducks."), "plain"),
    "covered": (_.later("{who} finds {cover} cover."), "good"),
    "out": (_.later("{who} is too cold, and goes indoors."), "down"),
}
QUESTIONS = {
    "action": _.later("What does {who} do?"),
    "throw": _.later("{who} rolls to throw."),
    "duck": _.later("{who} rolls for cover."),
}
REFUSALS = {"ducking": _.later("You are ducking already.")}


def tell(event: Event, encounter: AnyEncounter) -> Log:
    sentence, tone = EVENTS[event.kind]
    names = {k: encounter.combatants[v].name for k, v in event.facts.items() if k in ("who", "target")}
    return Log(sentence(**{**event.facts, **names}), tone=tone)


def ask(question: Question, state: Snowfield) -> str:
    return QUESTIONS[question.purpose](who=state.encounter.combatants[question.who].name)


def name_move(question: Question, state: Snowfield, move: Throw | Duck) -> tuple[str, str]:
    if isinstance(move, Throw):
        return _("Throw at"), state.encounter.combatants[move.target].name
    return _("Take cover"), _("Duck")


def board(state: Snowfield, sees: Collection[int], active: int | None) -> Child:
    def cover(who: int) -> Child:
        text = _("Cover {cover}", cover=state.cover[who]) if who in sees else _("Ducking")
        return chip(text, "good") if state.cover[who] else None

    return plain_board(state, sees, active, marks=cover)


GUIDE = Guide(
    tell=tell,
    ask=ask,
    name_move=name_move,
    refuse=lambda refusal, encounter: REFUSALS[refusal.reason],
    board=board,
)
