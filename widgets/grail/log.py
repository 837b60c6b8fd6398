"""Events in sentences."""

from collections.abc import Mapping
from typing import Any

from markupsafe import Markup

from threefronts.rules.core.table import Event
from threefronts.rules.grail.combatant import ROWS
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.language import Catalog, Phrase, comma
from threefronts.widgets.grail.words import names_in, side_name
from threefronts.widgets.guide import Log
from threefronts.widgets.kit.markup import Child, rich, tag

_ = Catalog(__name__)

_SENTENCES: Mapping[str, tuple[Phrase, str]] = {
    "start": (_.later("Combat begins among {count} factions."), "plain"),
    "no-limit": (_.later("This fight has no turn limit."), "plain"),
    "lowest": (_.later("The alliance of {side} keeps its lower result, {result}."), "plain"),
    "tie": (_.later("To break a tie, {side} rolls 1d6: {result}."), "plain"),
    "go": (_.later("The go passes to {side}."), "heading"),
    "go-lost": (_.later("{name} loses this go to Covering."), "miss"),
    "nothing": (_.later("{name} does nothing."), "miss"),
    "support": (_.later("{name} supports {target} for this turn."), "good"),
    "typed-damage": (_.later("The table sets the damage to {name} at {amount}."), "hit"),
    "cover": (_.later("{name} covers {target}, and gives up the next go to do it."), "good"),
    "critical": (_.later("A critical! {name} keeps the {rolled} and rolls again."), "good"),
    "again": (_.later("{name} strikes again: attack number {number}."), "plain"),
    "first": (_.later("{skill} takes {side} to the head of the order."), "good"),
    "extra-go": (_.later("{name} takes an extra go."), "heading"),
    "down": (_.later("{name} is out of the fight."), "down"),
    "beaten": (_.later("{side} has no Master or Servant left, and is out."), "down"),
    "step-up": (_.later("{name} steps up to fill the empty front."), "plain"),
    "flee": (_.later("{name} tries to flee."), "plain"),
    "pursue": (_.later("{name} gives chase."), "plain"),
    "waive": (_.later("{name} does not pursue."), "plain"),
    "flee-tie": (_.later("A tie: the runner and those who tied roll again."), "plain"),
    "caught": (_.later("{name} cuts off {target}. The action is spent, and the faction stays."), "miss"),
    "fled": (_.later("{side} leaves the fight."), "down"),
    "betray": (_.later("{name} betrays {target}! Their factions are now enemies. Combat pauses."), "down"),
    "ambush": (_.later("Ambush phase: {name} strikes at {target}."), "heading"),
    "foiled": (_.later("{name} is not taken by surprise. The ambush deals no damage."), "miss"),
    "resume": (_.later("Combat resumes in the same turn. {name} has both actions left."), "heading"),
    "time-up": (_.later("Turn {turn} was the last. The scene ends with no winner."), "heading"),
}
_CHECKS = {
    "initiative": _.later("{name} has {result} for initiative."),
    "physical": _.later("{name} attacks with a physical check of {result}."),
    "magic": _.later("{name} attacks with a magic check of {result}."),
    "defense": _.later("{name} opposes with {result}."),
    "flee": _.later("{name} runs with {result}."),
    "pursuit": _.later("{name} chases with {result}."),
    "ambush": _.later("{name} ambushes with {result}."),
}
_DECLARED = {
    ("attack", "physical"): _.later("{name} makes a physical attack on {targets}."),
    ("attack", "magic"): _.later("{name} makes a magic attack on {targets}."),
    ("troopers", "physical"): _.later("{name} makes a physical Trooper Attack on {targets}."),
    ("troopers", "magic"): _.later("{name} makes a magic Trooper Attack on {targets}."),
}
_MOVES = {
    (True, True): _.later("{name} moves to the front as a sub action."),
    (True, False): _.later("{name} moves to the front as a main action."),
    (False, True): _.later("{name} moves to the rear as a sub action."),
    (False, False): _.later("{name} moves to the rear as a main action."),
}
_SUPPORTED = {
    "check": _.later("Support adds {amount} to the check."),
    "damage": _.later("Support adds {amount} to the damage of a hit."),
}


def tell(event: Event, encounter: GrailEncounter) -> Log:
    facts = event.facts
    values: dict[str, Any] = {**facts, **names_in(facts, encounter)}
    if "factions" in facts:
        values["side"] = tag("b", side_name(facts["factions"]))
    if event.kind in _SENTENCES:
        sentence, tone = _SENTENCES[event.kind]
        return Log(rich(str(sentence), **values), tone=tone)
    return _tell_clock(event, values) or _tell_figure(event, values) or _tell_deed(event, encounter, values)


def _tell_clock(event: Event, values: dict[str, Any]) -> Log | None:
    match event.kind:
        case "limit":
            turns = values["turns"]
            return Log(_.plural("The scene lasts {count} turn.", "The scene lasts {count} turns.", turns))
        case "turn":
            turn, limit = values["turn"], values["limit"]
            title = (
                _("Turn {turn} of {limit}", turn=turn, limit=limit) if limit else _("Turn {turn}", turn=turn)
            )
            return Log(title, tone="heading")
        case "order":
            order = " → ".join(
                f"{side_name(side['factions'])} ({side['result']})" for side in values["order"]
            )
            return Log(rich(_("This turn's order: {order}."), order=tag("b", order)))
        case "end":
            if not values["factions"]:
                return Log(_("Nobody is left. The fight ends with no winner."), tone="heading")
            return Log(rich(_("{side} holds the field and wins."), **values), tone="heading")
    return None


def _tell_figure(event: Event, values: dict[str, Any]) -> Log | None:
    match event.kind:
        case "check":
            result: Child = values["result"]
            if values["typed"]:
                result = _("{result} (typed in)", result=result)
            return Log(rich(str(_CHECKS[values["purpose"]]), name=values["name"], result=result))
        case "supported":
            return Log(_SUPPORTED[values["adds_to"]](amount=values["amount"]), tone="good")
        case "miss":
            said = _("A tie misses {name}.") if values["margin"] == 0 else _("The attack misses {name}.")
            return Log(rich(said, **values), tone="miss")
        case "hit":
            said = _("A hit on {name}, by a margin of {margin}.")
            return Log(rich(said, name=values["name"], margin=values["margin"]), tone="hit")
        case "halved":
            return Log(
                rich(_("The Trooper Attack halves that to {amount}."), amount=tag("b", values["amount"]))
            )
        case "damage":
            said = _("{name} takes {amount} damage and has {left} HP left.")
            return Log(rich(said, **values | {"amount": tag("b", values["amount"])}), tone="hit")
    return None


def _tell_deed(event: Event, encounter: GrailEncounter, values: dict[str, Any]) -> Log:
    facts = event.facts
    if event.kind == "move":
        return Log(rich(str(_MOVES[facts["forward"], facts["sub"]]), **values))
    if event.kind == "corrected":
        return Log(_correction(facts["what"], facts["value"], values["name"]))
    values["targets"] = tag("b", comma().join(encounter.combatants[who].name for who in facts["targets"]))
    if event.kind != "skill":
        return Log(rich(str(_DECLARED[event.kind, facts["name"]]), **values))
    values["skill"] = encounter.skill_label(facts["name"])
    if facts["noble_phantasm"]:
        return Log(rich(_("{name} unleashes the Noble Phantasm {skill} on {targets}."), **values))
    if encounter.skill(facts["name"]).cost:
        return Log(rich(_("{skill} is aimed at {targets}."), **values))
    return Log(rich(_("{name} uses {skill} on {targets}."), **values))


def _correction(what: str, value: Any, name: Child) -> Markup:
    if what == "hp":
        return rich(_("By the GM's ruling, {name} has {hp} HP."), name=name, hp=value)
    if what == "row":
        return rich(_("By the GM's ruling, {name} is in this row: {row}."), name=name, row=ROWS[value])
    if value:
        return rich(_("By the GM's ruling, {name} loses the next go."), name=name)
    return rich(_("By the GM's ruling, {name} keeps the next go."), name=name)
