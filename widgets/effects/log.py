"""The events and refusals of effects, in sentences."""

from collections.abc import Callable, Mapping
from typing import Any

from threefronts.rules.core.expression import Expression
from threefronts.rules.core.formula import Formula, Worked
from threefronts.rules.core.table import NOBODY, Refusal
from threefronts.rules.effects.choices import POINTLESS
from threefronts.rules.effects.firing import DEEPEST_CHAIN, LONGEST_CHAIN
from threefronts.rules.effects.improvising import BY_HAND, REMOVED, USES_SET
from threefronts.rules.effects.playbook import BY_THE_GM
from threefronts.rules.effects.price import TOO_COSTLY, USED_UP
from threefronts.rules.effects.wording import Wording
from threefronts.rules.effects.words import BEFORE_CHECK
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import direct_clause, number
from threefronts.widgets.guide import Log
from threefronts.widgets.kit.markup import Child, rich, tag

_ = Catalog(__name__)

Facts = Mapping[str, Any]

REFUSALS = {
    USED_UP: _.later("{name} has no uses of {skill} left."),
    TOO_COSTLY: _.later("{name} cannot pay for {skill}."),
    POINTLESS: _.later("{skill} would do nothing now."),
}


def refuse(refusal: Refusal, wording: Wording) -> Child:
    facts = refusal.facts
    return REFUSALS[refusal.reason](name=_name(wording, facts["who"]), skill=wording.source(facts["skill"]))


def _name(wording: Wording, who: int) -> str:
    return str(wording.encounter.combatants[who].name)


def _from(wording: Wording, facts: Facts, deed: Child, subject: int) -> Child:
    """The source, with its holder unless the sentence is about them anyway."""
    source: Child = tag("b", wording.source(facts["skill"]))
    if facts["who"] not in (subject, NOBODY) and facts["skill"] != BY_THE_GM:
        source = rich(_("{name}'s {skill}"), name=_name(wording, facts["who"]), skill=source)
    return rich(_("{source}: {deed}."), source=source, deed=deed)


def _effect(wording: Wording, facts: Facts) -> Log:
    does, result, target = facts["does"], facts["result"], _name(wording, facts["target"])
    amount, is_modifier = number(facts["amount"]), wording.vocabulary.verbs[does].works == "modifier"
    if facts.get("healed") is not None:
        amount = number(facts["healed"])
    if is_modifier and not facts["lasts"]:
        deed = direct_clause(wording, does, facts["moment"], amount, target)
    else:
        deed = wording.clause(does, facts["what"], amount, target)
    if facts["lasts"]:
        deed = wording.for_a_while(deed, does, *facts["lasts"])
    elif result is not None and facts["moment"] != BEFORE_CHECK and is_modifier:
        deed = _("{deed}, which makes {result}", deed=deed, result=number(result))
    elif result is not None and not is_modifier:
        deed = _("{deed} (now {result})", deed=deed, result=number(result))
    tone = "good" if does in ("heal", "cure") else "plain"
    return Log(_from(wording, facts, deed, facts["target"]), _worked(wording, facts), tone)


def _worked(wording: Wording, facts: Facts) -> Worked | None:
    """A plain number needs no working."""
    if not facts["formula"]:
        return None
    amount, times = wording.vocabulary.amount(facts["formula"]), facts["times"]
    if not amount.atoms and times == 1:
        return None
    labels = dict(zip(amount.formula.terms, map(wording.atom, amount.atoms), strict=True))
    once, values = amount.formula.expression, tuple(facts["values"])
    if times > 1:
        labels, values = labels | {"times": _("times used")}, (*values, times)
    expression = Expression(tuple(labels), f"({once.text}) * times") if times > 1 else once
    formula = Formula("amount", "", wording.source(facts["skill"]), labels, expression)
    return Worked(formula, expression, values, facts["amount"])


def _used(wording: Wording, facts: Facts) -> Log:
    label = wording.source(facts["skill"]) + (f" ×{facts['times']}" if facts["times"] > 1 else "")
    told = {"name": _name(wording, facts["who"]), "skill": tag("b", label)}
    if facts["left"] is None:
        sentence = rich(_("{name} uses {skill}."), **told)
    else:
        cost = wording.cost(facts["paid"], facts["paid_in"])
        sentence = rich(
            _("{name} uses {skill} for {cost} ({left} left)."), cost=cost, left=facts["left"], **told
        )
    uses = facts["uses_left"] is not None and [" ", tag("span.tf-hint", uses_left(facts["uses_left"]))]
    skill = wording.encounter.skill(facts["skill"])
    text = not skill.all_effects and skill.text and tag("p.tf-effect-text", wording.text(skill))
    return Log([sentence, uses], text or None, "hit")


def uses_left(count: int) -> str:
    return _.plural("{count} use left", "{count} uses left", count)


def _kept(wording: Wording, facts: Facts) -> Log:
    name = _name(wording, facts["who"])
    return Log(_("{name}'s check stands at {result}.", name=name, result=number(facts["result"])))


def _hurt(wording: Wording, facts: Facts) -> Log:
    message = _.later("{name} takes {damage} damage, and has {hp} {health} left.")
    return Log(message(name=_name(wording, facts["who"]), **facts, **wording.vocabulary.nouns), tone="hit")


def _ended(wording: Wording, facts: Facts) -> Log:
    name, does = _name(wording, facts["who"]), facts["does"]
    if does == "status":
        return Log(_("{name} is rid of {status}.", name=name, status=wording.source(facts["what"])))
    what = wording.word(facts["what"]) if does == "stat" else wording.vocabulary.verbs[does].label
    message = _.later("The effect of {source} on {name} ends ({what}).")
    if facts["skill"] == BY_THE_GM:
        message = _.later("The GM's effect on {name} ends ({what}).")
    return Log(message(source=wording.source(facts["skill"]), name=name, what=what))


def _go_lost(wording: Wording, facts: Facts) -> Log:
    deed = wording.clause("lose_go", "", "1", _name(wording, facts["who"]))
    return Log(_from(wording, facts, deed, facts["who"]), tone="miss")


def _stopped(wording: Wording, facts: Facts) -> Log:
    message = _.later("not set off, since a chain of effects stops {depth} deep, or after {length} in all")
    return Log(_from(wording, facts, message(depth=DEEPEST_CHAIN, length=LONGEST_CHAIN), NOBODY), tone="miss")


def _by_hand(wording: Wording, facts: Facts) -> Log:
    skill = wording.encounter.skill(facts["skill"])
    told = _("The GM applies {skill} by hand.", skill=wording.source(skill.name))
    return Log(told, tag("p.tf-effect-text", " ".join(map(wording.sentence, skill.all_effects))))


def _uses_set(wording: Wording, facts: Facts) -> Log:
    message = _.later("The GM sets {name}'s uses of {skill} to {left}.")
    name, skill = _name(wording, facts["who"]), wording.source(facts["skill"])
    return Log(message(name=name, skill=skill, left=facts["left"]))


def _removed(wording: Wording, facts: Facts) -> Log:
    return Log(_("The GM takes {name} out of the fight.", name=_name(wording, facts["who"])), tone="down")


TELLERS: Mapping[str, Callable[[Wording, Facts], Log]] = {
    "effect": _effect,
    "effect-used": _used,
    "effect-kept": _kept,
    "effect-hurt": _hurt,
    "effect-ended": _ended,
    "effect-go-lost": _go_lost,
    "effect-stopped": _stopped,
    BY_HAND: _by_hand,
    USES_SET: _uses_set,
    REMOVED: _removed,
}
