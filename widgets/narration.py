"""Events and refusals in sentences, for the fight log and for worked examples."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import Any, Protocol

from markupsafe import Markup

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.errors import InputError
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.table import (
    ARRIVED,
    GOAL_DECIDED,
    HP_CORRECTED,
    JOINED,
    RECAST,
    REFUSED,
    REVEALED,
    Event,
    Refusal,
)
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.guide import Log, guide_for
from threefronts.widgets.kit.markup import Child, rich, tag
from threefronts.widgets.rulebook import rule_link
from threefronts.widgets.scenario import tell_outcome

_ = Catalog(__name__)

_IN_ANY_GAME = {
    HP_CORRECTED: _.later("The GM sets {name}'s HP to {value}."),
    JOINED: _.later("{name} joins the fight."),
    ARRIVED: _.later("{name} arrives."),
    REVEALED: _.later("{name} comes out of hiding."),
    RECAST: _.later("The GM changes {name}'s sheet."),
}


class Played(Protocol):
    """A fight, or a scene from one."""

    @property
    def encounter(self) -> AnyEncounter: ...
    @property
    def events(self) -> Sequence[Event]: ...


def log_items(events: Iterable[Event], encounter: AnyEncounter, sees: Collection[int]) -> list[Markup]:
    """An `li` for each event that the players of `sees` may know of."""
    is_gm = all(who in sees for who in range(len(encounter.combatants)))
    known = (event for event in events if is_gm or event.is_seen_by(sees))
    return [item for event in known if (item := _kept_item(event, encounter))]


def log_item(event: Event, encounter: AnyEncounter) -> Markup | None:
    if not (told := _tell(event, encounter)):
        return None
    return _item(event, [told.sentence, " ", event.rule and rule_link(event.rule)], told.working, told.tone)


def _kept_item(event: Event, encounter: AnyEncounter) -> Markup | None:
    """A saved fight may tell of something that its game no longer has. That must not cost the whole log."""
    try:
        return log_item(event, encounter)
    except InputError:
        return _item(event, _("This edition has no words for what happened here ({kind}).", kind=event.kind))


def _item(event: Event, sentence: Child, working: Child = None, tone: str = "plain") -> Markup:
    working = working or event.sums
    return tag("li", tag("p", sentence), working and tag(".tf-working", working), class_=f"tf-log-{tone}")


def _tell(event: Event, encounter: AnyEncounter) -> Log | None:
    guide, facts = guide_for(encounter.game_id), event.facts
    if event.kind == REFUSED:
        reason = guide.refuse(Refusal(facts["reason"], event.rule, facts["facts"]), encounter)
        return Log(rich(_("Not allowed. {reason}"), reason=reason), tone="miss")
    if event.kind == GOAL_DECIDED:
        return tell_outcome(facts, encounter)
    if not event.rule and event.kind in _IN_ANY_GAME:
        combatant = encounter.combatants[facts["who"]]
        return Log(_IN_ANY_GAME[event.kind](name=combatant.name, **facts), _changes(combatant, facts))
    try:
        return guide.tell(event, encounter)
    except LookupError as error:
        message = _.later("The game's guide has no words for the event “{kind}”: {reason}")
        raise InputError(message(kind=event.kind, reason=repr(error))) from error


def _changes(combatant: object, facts: Mapping[str, Any]) -> Child:
    keys = keys_of(combatant.__class__)
    changes = [
        f"{keys[name].label} {' → '.join(figures or ())}".strip()
        for name, figures in facts.get("changes", {}).items()
        if name in keys
    ]
    return tag("p", comma().join(changes)) if changes else None


def narrate(fight: Played, *kinds: str, last: int | None = None) -> Markup:
    """A fight's log with nothing hidden: only events of `kinds` if any are given, and the `last` few."""
    events = [event for event in fight.events if not kinds or event.kind in kinds]
    items = [item for event in events if (item := log_item(event, fight.encounter))]
    return tag("ol.tf-log", items[-last:] if last else items)


def why_not(refusal: Refusal, encounter: AnyEncounter) -> Markup:
    return tag("span", guide_for(encounter.game_id).refuse(refusal, encounter), " ", rule_link(refusal.rule))
