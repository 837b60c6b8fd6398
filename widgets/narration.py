"""Events and refusals in sentences, for the fight log and for worked examples."""

from collections.abc import Collection, Iterable, Sequence
from typing import Protocol

from markupsafe import Markup

from threefronts.rules.core.corrections import HP_CORRECTED
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.table import Event, Refusal
from threefronts.rules.language import Catalog
from threefronts.widgets.guide import Log, guide_for
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.rulebook import rule_link

_ = Catalog(__name__)


class Played(Protocol):
    """A fight, or a scene from one."""

    @property
    def encounter(self) -> AnyEncounter: ...
    @property
    def events(self) -> Sequence[Event]: ...


def log_items(events: Iterable[Event], encounter: AnyEncounter, sees: Collection[int]) -> list[Markup]:
    """An `li` for each event that the reader may know of."""
    return [
        tag(
            "li",
            tag("p", told.sentence, " ", event.rule and rule_link(event.rule)),
            told.working and tag(".tf-working", told.working),
            class_=f"tf-log-{told.tone}",
        )
        for event in events
        if (told := _tell(event, encounter, sees))
    ]


def _tell(event: Event, encounter: AnyEncounter, sees: Collection[int]) -> Log | None:
    if event.kind == HP_CORRECTED:
        name = encounter.combatants[event.facts["who"]].name
        return Log(_("The GM sets {name}'s HP to {value}.", name=name, value=event.facts["value"]))
    return guide_for(encounter.game_id).tell(event, encounter, sees)


def narrate(fight: Played, *kinds: str, last: int | None = None) -> Markup:
    """A fight's log with nothing hidden: only events of `kinds` if any are given, and the `last` few."""
    events = [event for event in fight.events if not kinds or event.kind in kinds]
    items = log_items(events, fight.encounter, range(len(fight.encounter.combatants)))
    return tag("ol.tf-log", items[-last:] if last else items)


def why_not(refusal: Refusal, encounter: AnyEncounter) -> Markup:
    return tag("span", guide_for(encounter.game_id).refuse(refusal, encounter), " ", rule_link(refusal.rule))
