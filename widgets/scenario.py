"""Goals, reinforcements and the hidden, in words and on the board."""

from collections.abc import Collection, Iterable, Mapping
from typing import Any

from threefronts.rules.core import scenario
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.game import ROUNDS
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.state import State
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.guide import Log
from threefronts.widgets.kit.controls import chip, fold_out
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

_OUTCOMES = {
    scenario.HELD_OUT: _.later("Goal met: the players have held out."),
    scenario.DEFEATED: _.later("Goal met: the players have defeated {names}."),
    scenario.KEPT_SAFE: _.later("Goal met: time is up, and all whom the players had to protect still stand."),
    scenario.NOT_PROTECTED: _.later("Goal failed: the players had to protect {names}."),
    scenario.BEATEN: _.later("Goal failed: the players' side is out of the fight."),
    scenario.OUT_OF_TIME: _.later("Goal failed: time is up, and the players had to defeat {names}."),
}


def tell_outcome(facts: Mapping[str, Any], encounter: AnyEncounter) -> Log:
    sentence = _OUTCOMES[facts["outcome"]](names=comma().join(encounter[who].name for who in facts["named"]))
    return Log(sentence, tone="good" if facts["outcome"] in scenario.WINS else "down")


def cycle_name(encounter: AnyEncounter, number: int) -> str:
    is_a_round = game_of(encounter).cycles == ROUNDS
    return _("round {number}", number=number) if is_a_round else _("turn {number}", number=number)


def goal_sentences(encounter: AnyEncounter, unseen: Collection[str] = ()) -> list[str]:
    """Those named in `unseen` are not given away."""

    def listed(names: Iterable[str]) -> str:
        return comma().join(dict.fromkeys(_("someone unseen") if name in unseen else name for name in names))

    goal = encounter.goal
    words = {"names": listed(goal.defeat), "cycle": cycle_name(encounter, goal.hold_out or 0)}
    sentences = []
    if goal.hold_out and goal.defeat:
        sentences.append(_("Defeat {names}, or hold out to the end of {cycle}.", **words))
    elif goal.hold_out:
        sentences.append(_("Hold out to the end of {cycle}.", **words))
    elif goal.defeat:
        sentences.append(_("Defeat {names}.", **words))
    if goal.protect:
        sentences.append(_("Protect {names}.", names=listed(goal.protect)))
    return sentences


def scenario_strip(state: State, sees: Collection[int]) -> Child:
    """The goal, and who is off the board. If any of those is not the reader's, they start folded away."""
    encounter = state.encounter
    offstage = list(dict.fromkeys((*state.awaited, *filter(state.is_in_play, state.hidden))))
    if not offstage and not encounter.goal:
        return None
    unseen = [encounter[who].name for who in offstage if not state.is_known(who, sees)]
    goal = bool(encounter.goal) and tag(
        "p", tag("b", _("Goal")), " ", " ".join(goal_sentences(encounter, unseen)), data_key="goal"
    )
    pieces = tag("ul", (_piece(state, who) for who in offstage), aria_label=_("Late or hidden"))
    folded = fold_out(_("For the GM"), pieces) if unseen else pieces
    return tag(".tf-fight-scenario", goal, bool(offstage) and folded, data_key="scenario")


def _piece(state: State, who: int) -> Child:
    one, is_awaited = state.encounter[who], who in state.awaited
    when = _("Arrives in {cycle}", cycle=cycle_name(state.encounter, one.arrives or 1))
    return tag(
        "li",
        tag("b", one.name),
        is_awaited and chip(when if state.can_still_arrive(who) else _("Will not arrive")),
        who in state.hidden and chip(_("Hidden"), "warn"),
        data_who=who,
    )
