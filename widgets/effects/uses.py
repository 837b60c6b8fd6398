"""The uses of skills that are on offer: what each does and costs, and a button for each way."""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence

from threefronts.rules.effects.choices import Chance, Invoke
from threefronts.rules.effects.effect import CHOSEN
from threefronts.rules.effects.modifiers import modified
from threefronts.rules.effects.words import BEFORE_CHECK
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.effects.log import uses_left
from threefronts.widgets.effects.words import direct_clause, number, wording_for
from threefronts.widgets.kit.markup import Child, tag

_ = Catalog(__name__)

MoveButton = Callable[[Child, Invoke], Child]
"""(label, move)"""


def use_buttons(chance: Chance, moves: Sequence[Invoke], button: MoveButton) -> Child:
    by_skill = defaultdict(list)
    for move in moves:
        by_skill[move.skill].append(move)
    return [_skill(chance, ways, button) for ways in by_skill.values()]


def _skill(chance: Chance, moves: Sequence[Invoke], button: MoveButton) -> Child:
    """One button, or else a row of amounts for each target, or one row of targets."""
    first, combatants = moves[0], chance.state.encounter.combatants
    name = wording_for(chance.state.encounter).source(first.skill)
    about = [
        tag("span.tf-use-name", tag("b", name), " ", tag("span.tf-hint", _price(chance, first))),
        tag("span.tf-use-deed", " / ".join(_deeds(chance, first, is_only_way=len(moves) == 1))),
    ]
    if len(moves) == 1:
        return tag(".tf-use-one", button([about, _outcome(chance, first)], first))
    rows = defaultdict(list)
    has_amounts = any(move.times > 1 for move in moves)
    for move in moves:
        target = "" if move.target is None else combatants[move.target].name
        label = [f"×{move.times}" if has_amounts else target, _outcome(chance, move)]
        rows[target if has_amounts else ""].append(button(label, move))
    shown = (
        tag(
            ".tf-use-row",
            target and tag("span", target),
            tag("div", row),
            role="group",
            aria_label=target or None,
        )
        for target, row in rows.items()
    )
    return tag(".tf-use", about, shown, role="group", aria_label=name)


def _price(chance: Chance, move: Invoke) -> str:
    state, trigger = chance.state, chance.trigger_for(move)
    if not (skill := trigger.skill):
        return ""
    wording, parts = wording_for(state.encounter), []
    if price := state.price(trigger.holder, skill):
        cost = wording.cost(price, skill.currency)
        parts.append(_("{cost} each", cost=cost) if skill.at_once > 1 else _("costs {cost}", cost=cost))
    if (left := state.uses_left(trigger.holder, skill)) is not None:
        parts.append(uses_left(left))
    return comma().join(parts)


def _deeds(chance: Chance, move: Invoke, *, is_only_way: bool) -> Iterator[str]:
    """With the names and figures of this occasion, where those are settled."""
    encounter, trigger = chance.state.encounter, chance.trigger_for(move)
    wording, found = wording_for(encounter), chance.applications(move)
    if not trigger.effects and trigger.skill:
        yield wording.text(trigger.skill)
    for effect in trigger.effects:
        own = [each for each in found if each.effect is effect]
        if len(own) > 1 or (effect.to in CHOSEN and not is_only_way):
            yield wording.deed(effect)
        elif own:
            target, amount = encounter.combatants[own[0].target].name, effect.amount
            figure = wording.amount(amount) if amount and amount.dice else number(int(own[0].mean()))
            if own[0].is_direct:
                yield direct_clause(wording, effect.does, chance.occasion.moment, figure, target)
            elif effect.has_duration:
                deed = wording.clause(effect.does, effect.what, figure, target)
                yield wording.for_a_while(deed, effect.does, effect.lasts, effect.until)
            else:
                yield wording.clause(effect.does, effect.what, figure, target)


def _outcome(chance: Chance, move: Invoke) -> Child:
    """What the check or the damage would come to, if no dice are needed to know."""
    verbs, value = chance.state.vocabulary.verbs, chance.occasion.value
    direct = [each for each in chance.applications(move) if each.is_direct]
    for each in direct:
        if verbs[each.effect.does].works != "modifier" or (each.effect.amount and each.effect.amount.dice):
            return None
        value = modified(each.effect.does, value, int(each.mean()) * move.times)
    if not direct or chance.occasion.moment == BEFORE_CHECK:
        return None
    return tag("span.tf-use-outcome", f"{number(chance.occasion.value)} → {number(value)}")
