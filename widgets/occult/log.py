"""Events, told in sentences."""

from collections.abc import Mapping
from typing import Any

from threefronts.rules.core.table import Event
from threefronts.rules.effects.playbook import status_named
from threefronts.rules.language import Catalog, Phrase
from threefronts.rules.occult.combatant import SIDES
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.statuses import label_of
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.guide import Log
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.occult.words import listed, name_of, names_of, spoken, together

_ = Catalog(__name__)

_SENTENCES: Mapping[str, tuple[Phrase, str]] = {
    "round": (_.later("Round {number}"), "heading"),
    "end-phase": (_.later("End phase"), "heading"),
    "turn": (_.later("{name}'s turn"), "heading"),
    "order": (_.later("Turn order, by action value: {names}."), "plain"),
    "promoted": (_.later("Nobody holds the front, so the rear moves up: {names}."), "plain"),
    "discount": (_.later("{name} uses {skill}: skills cost {amount} less this round."), "good"),
    "ward": (_.later("{name} uses {skill}: the whole side has +{amount} ward this round."), "good"),
    "haste": (_.later("{name} uses {skill}: +{amount} action value this round."), "good"),
    "opened": (_.later("{name} uses {skill}."), "good"),
    "first": (_.later("{name} goes first, thanks to {skill}."), "good"),
    "cut-short": (_.later("{name}'s action goes no further."), "miss"),
    "left-to-gm": (_.later("The GM rules on what comes of {skill}."), "plain"),
    "reckoned": (_.later("Before effects, the damage to {name} is {damage}."), "plain"),
    "passed": (_.later("{name} does nothing."), "plain"),
    "added": (_.later("{name} adds {skill} to the declaration."), "plain"),
    "proposed": (_.later("The proposal stands, and the GM rules on what comes of it."), "plain"),
    "paid": (_.later("{name} pays {paid} essence for {skill}, and has {left} left."), "plain"),
    "spent": (_.later("Uses of {skill} that {name} has left: {left}."), "plain"),
    "closed": (_.later("Reactions begin, so {name} can add nothing more to the action."), "plain"),
    "canceled": (_.later("{reactor}'s {skill} cancels {target}'s {other}."), "plain"),
    "nullified": (_.later("{reactor}'s {skill} stops {name}'s action. No check is made."), "good"),
    "reflect": (_.later("{reactor}'s {skill} turns the attack back on {name}."), "good"),
    "cover": (_.later("{reactor} takes the attack in place of {names}."), "plain"),
    "redirect": (_.later("{reactor} draws in every share of the attack: {names}."), "plain"),
    "guard": (_.later("{reactor}'s {skill} holds for this attack."), "plain"),
    "unopposed": (_.later("The attack lands on {target} with no check."), "hit"),
    "afflicted": (_.later("{name} gains a status: {status}."), "hit"),
    "down": (_.later("{name} is down."), "down"),
    "healed": (_.later("{name} is healed to {hp} HP."), "good"),
    "revived": (_.later("{name} is back up with {hp} HP, and acts from the next round."), "good"),
    "cured": (_.later("{name} is cured of every status."), "good"),
}


def tell(event: Event, encounter: OccultEncounter) -> Log:
    sentence, tone = _SENTENCES.get(event.kind) or _sentence_by_case(event, encounter)
    text = event.kind == "left-to-gm" and wording_for(encounter).text(encounter.skill(event.facts["skill"]))
    detail = tag("p.tf-effect-text", text) if text else None
    return Log(rich(str(sentence), **_values(event.facts, encounter)), detail, tone)


def _is_hostile(facts: Mapping[str, Any], encounter: OccultEncounter) -> bool:
    sheets = encounter.combatants
    return any(sheets[target].side != sheets[facts["who"]].side for target in facts["targets"])


def _sentence_by_case(event: Event, encounter: OccultEncounter) -> tuple[Phrase, str]:
    facts = event.facts
    match event.kind:
        case "moved" if facts["row"] == "front":
            return _.later("{name} steps up to the front."), "plain"
        case "moved":
            return _.later("{name} falls back to the rear."), "plain"
        case "declared" if not facts["skills"]:
            return _.later("{name} makes a proposal to the GM."), "plain"
        case "declared" if facts["attack"] and facts["everyone"]:
            return _.later("{name} declares {skill} against the whole other side."), "plain"
        case "declared" if _is_hostile(facts, encounter):
            return _.later("{name} declares {skill} against {names}."), "plain"
        case "declared" if facts["targets"] == [facts["who"]]:
            return _.later("{name} declares {skill}."), "plain"
        case "declared":
            return _.later("{name} declares {skill} for {names}."), "plain"
        case "gave" if facts["free"]:
            return _.later("{name} hands {skill} to {target}, which is free in the end phase."), "plain"
        case "gave":
            return _.later("{name} spends the turn handing {skill} to {target}."), "plain"
        case "reacted":
            return _.later("Reaction {number}: {reactor} declares {skill}."), "plain"
        case "checked" if facts["purpose"] == "attack":
            return _.later("{name}'s attack comes to {total}."), "plain"
        case "checked":
            return _.later("{name}'s defense comes to {total}."), "plain"
        case "opposed":
            return _opposed(facts)
        case "damaged" if not facts["damage"]:
            return _.later("{name} takes no damage."), "miss"
        case "damaged" | "effect-hurt":
            return _.later("{name} takes {damage} damage, and has {hp} HP left."), "hit"
        case "end" if facts["winner"]:
            return _.later("The fight is decided. Winner: {team}."), "heading"
        case "end":
            return _.later("Both sides are down, and nobody wins."), "heading"
        case "corrected":
            return _correction(facts), "plain"
    raise KeyError(event.kind)


def _opposed(facts: Mapping[str, Any]) -> tuple[Phrase, str]:
    if facts["wins"] is None:
        return _.later("A tie at {attack}, so both roll again."), "plain"
    if facts["attack"] == facts["defense"]:
        if facts["wins"]:
            return _.later("A tie at {attack} goes to the attacker: {name} hits {target}."), "hit"
        return _.later("A tie at {attack} goes to the defender: {name} misses {target}."), "miss"
    if facts["wins"]:
        return _.later("{attack} beats {defense}: {name} hits {target}."), "hit"
    return _.later("{attack} loses to {defense}: {name} misses {target}."), "miss"


def _correction(facts: Mapping[str, Any]) -> Phrase:
    if facts["what"] == "hp":
        return _.later("The GM sets {name}'s HP to {value}.")
    if facts["what"] == "essence":
        return _.later("The GM sets {name}'s essence to {value}.")
    if facts["what"] == "row" and facts["value"] == "front":
        return _.later("The GM moves {name} to the front.")
    if facts["what"] == "row":
        return _.later("The GM moves {name} to the rear.")
    if facts["value"]:
        return _.later("The GM gives {name} a status: {status}.")
    return _.later("The GM lifts a status from {name}: {status}.")


def _values(facts: Mapping[str, Any], encounter: OccultEncounter) -> dict[str, Child]:
    """What a sentence's placeholders may ask for."""
    values: dict[str, Child] = {key: fact for key, fact in facts.items() if isinstance(fact, int)}
    for key, fact in facts.items():
        match key:
            case "who":
                values["name"] = name_of(encounter, fact)
            case "target" | "reactor":
                values[key] = name_of(encounter, fact)
            case "targets" | "owners" | "movers":
                values["names"] = names_of(encounter, fact)
            case "order":
                speeds = facts["action_values"]
                values["names"] = listed(
                    [name_of(encounter, who), _(" ({value})", value=speeds[who])] for who in fact
                )
            case "skill" | "other":
                values[key] = together([wording_for(encounter).source(fact)])
            case "skills":
                values["skill"] = together(spoken(encounter, *words) for words in fact)
            case "status" | "what" if fact not in ("hp", "essence", "row"):
                values["status"] = label_of(encounter, status_named(encounter, fact))
            case "winner" if fact:
                values["team"] = SIDES[fact]
    return values
