"""What each game gives to the shared widgets: its words, its board and its exercises."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial
from pkgutil import resolve_name
from random import Random
from typing import TYPE_CHECKING, Any, Generic, TypeVar, cast

from threefronts.rules.core.players import label_in
from threefronts.rules.core.registry import game_by_id, game_of
from threefronts.rules.language import Catalog
from threefronts.rules.samples import library_encounters
from threefronts.widgets.kit.controls import button, columns, controls, hp_bar
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

if TYPE_CHECKING:
    from threefronts.rules.core.encounter import AnyEncounter
    from threefronts.rules.core.state import State
    from threefronts.rules.core.table import Event, Refusal
    from threefronts.rules.core.tape import Question
    from threefronts.rules.language import Phrase

_ = Catalog(__name__)

S = TypeVar("S", bound="State")


@dataclass(frozen=True)
class Exercise:
    """A question whose answer the engine has worked out."""

    rule: str
    question: Child
    answer: int | str
    """A number to type, or a key of `options`."""
    working: Child
    options: Mapping[str, Child] = field(default_factory=dict)
    mistakes: Mapping[int | str, Child] = field(default_factory=dict)
    """Wrong answers that a known misreading gives, each with what went wrong."""
    has_caveat: bool = False
    """Whether it shows figures that rest on the game's caveat."""


@dataclass(frozen=True)
class ExerciseKind:
    title: Phrase
    chapter: str
    make: Callable[[Random, Any], Exercise]
    """(generator, rulings): an exercise with new numbers."""


@dataclass(frozen=True)
class Log:
    """One event, told."""

    sentence: Child
    working: Child = None
    """What to show in place of the event's sums."""
    tone: str = "plain"
    """plain, heading (a new turn or phase), hit, miss, good or down"""


def plain_board(
    state: State, sees: Collection[int], active: int | None, marks: Callable[[int], Child] = lambda who: None
) -> Child:
    """A column for each group, with each combatant's name, HP and `marks(who)`."""

    def piece(who: int) -> Child:
        combatant, hp = state.encounter.combatants[who], state.hp[who]
        return tag(
            "li.tf-piece",
            tag("p", tag("b", combatant.name), marks(who)),
            hp_bar(hp, combatant.max_hp),
            class_=not hp and "tf-piece-down",
            aria_current=who == active or None,
            data_who=who,
        )

    def column(group: str, members: Sequence[int]) -> Child:
        name = guide_for(state.encounter.game_id).name_team(group)
        return tag("div", tag("p.tf-label", name), tag("ul", map(piece, members), aria_label=name))

    shown = {
        group: [who for who in members if state.is_shown(who, sees)]
        for group, members in state.encounter.members.items()
    }
    return tag(".tf-teams", (column(group, members) for group, members in shown.items() if members))


def plain_placement(encounter: AnyEncounter, selected: int | None) -> Child:
    """A column of names for each group."""

    def piece(who: int) -> Child:
        name = encounter.combatants[who].name
        return button(name, act("select", who), aria_pressed=who == selected, draggable="true", data_drag=who)

    def column(group: str, members: Sequence[int]) -> Child:
        name = guide_for(encounter.game_id).name_team(group)
        place = act("place", {game_of(encounter).group_key: group})
        spot = selected not in (None, *members) and button(_("Move here"), place)
        pieces = controls(map(piece, members), spot)
        return tag(
            ".tf-stack", tag("p.tf-label", name), pieces, role="group", aria_label=name, data_drop=place
        )

    return columns(*(column(group, members) for group, members in encounter.members.items()))


@dataclass(frozen=True, kw_only=True)
class Guide(Generic[S]):
    """A game's own functions, for its type of state. Whatever has a default is optional.

    `sees` holds the combatants whose hidden cards the reader may see.
    """

    tell: Callable[[Event, AnyEncounter], Log | None]
    """It is given only what the reader may know of, and may be given an event from any earlier release."""
    ask: Callable[[Question, S], Child]
    """A question of any kind, in a sentence."""
    name_move: Callable[[Question, S, Any], tuple[str, Child]]
    """The heading that a move is listed under, and the text of its button."""

    refuse: Callable[[Refusal, AnyEncounter], Child] = lambda refusal, encounter: refusal.reason
    default_sample: str = ""
    """What the tools open with; by default the first sample."""
    board: Callable[[S, Collection[int], int | None], Child] = plain_board
    """(state, sees, active): the whole state at a glance, with no controls.

    A piece with the attribute `data_who` opens that fighter's card when it is tapped.
    Draw only those for whom `state.is_shown(who, sees)`.
    """
    placement: Callable[[AnyEncounter, int | None], Child] = plain_placement
    """(encounter, selected): the board of a draft encounter, legal or not.

    Its buttons call the actions `select(who)` and `place(keys)`; a drop calls `place(keys, who)`.
    """
    name_team: Callable[[str], str] = str
    """By default as it is written, or by its label if the group's key is one of a few words."""
    name_item: Callable[[Question, S, int], Child] = lambda question, state, item: item
    """An item of the pile that a draw is made from."""
    pile_rows: Callable[[Question], Sequence[Sequence[int]]] = lambda question: [sorted(question.pile)]
    """The pile as rows to pick from. It may offer no more than the pile holds."""
    retold: tuple[str, ...] = ()
    """The kinds of the shared effects' events that `tell` has words of its own for."""
    types_figures: bool = False
    """Whether the engine asks for check results and damage that a real table may type in."""

    closed_form: Callable[[AnyEncounter, int, int, str], Child] | None = None
    """(encounter, attacker, target, attack type): the chance to hurt as sympy derives it, typeset."""
    play_aid: Callable[[AnyEncounter], tuple[str, Child]] | None = None
    """A title and one black-and-white A4 page to track this fight on."""
    summary_extras: Callable[[Any], Child] = lambda rulings: None
    """The formulas and small tables that belong on the one-page rules summary."""
    exercises: Callable[[], Mapping[str, ExerciseKind]] = dict


def on_first_use(name: str) -> Callable[..., Any]:
    """The function at "module:name", imported when it is first called, so that other pages start sooner."""
    return lambda *arguments: resolve_name(name)(*arguments)


@cache
def guide_for(game_id: str) -> Guide[Any]:
    game = game_by_id(game_id)
    if not isinstance(guide := resolve_name(game.guide), Guide):
        raise TypeError(f"{game.guide} is not a Guide")
    if not guide.default_sample:
        guide = replace(guide, default_sample=next(iter(library_encounters(game_id))))
    if guide.name_team is str:
        guide = replace(guide, name_team=partial(label_in, game))
    if game.arena:
        guide = on_first_use("threefronts.widgets.effects.guide:with_effects")(guide)
    return cast(Guide[Any], guide)


def caveat_mark(caveat: Phrase | str | None) -> Child:
    """The one mark of a widget whose figures of hitting and damage rest on something of the book's."""
    return caveat and tag("span.tf-caveat", caveat)
