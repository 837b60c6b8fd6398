"""A sample that was begun in another language, with its names in the reader's."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.fight import Fight
from threefronts.rules.core.game import Game, sample_data
from threefronts.rules.core.record import Entry, Mark, Recast, Step
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.snapshot import Snapshot
from threefronts.rules.core.table import Event
from threefronts.rules.language import LANGUAGES, language, speaking
from threefronts.rules.samples import sample, sample_names, translated_keys


def sample_behind(encounter: AnyEncounter) -> str | None:
    """The sample that has all of the encounter's names, in some language.

    One name of the GM's makes it theirs: a name that they typed may well be a sample's too.
    """
    game = game_of(encounter)
    for code in dict.fromkeys([language(), *LANGUAGES]):
        for name in sample_names(game.id):
            title = game.catalog.later(sample_data(game, f"encounters/{name}").get("title", ""))
            if title.in_language(code) == encounter.title:
                with speaking(code):
                    if _names(game, sample(game.id, name)) == _names(game, encounter):
                        return name
    return None


def retold(encounter: AnyEncounter) -> AnyEncounter:
    """If it is a sample, with its names in the reader's language. Nothing else changes."""
    retelling = _retelling(encounter)
    return retelling.encounter(encounter) if retelling else encounter


def retold_fight(fight: Fight) -> Fight:
    """As `retold`, throughout a fight's record. Whoever the GM has named since keeps that name."""
    if not (retelling := _retelling(fight.opening)):
        return fight
    marks = [retelling.mark(mark) for mark in fight.marks]
    casts = ([one.name for one in mark.now.encounter.combatants] for mark in marks)
    if any(len(set(names)) < len(names) for names in casts):
        return fight
    tactics = fight.tactics
    if isinstance(tactics, Mapping):
        tactics = {retelling.data(team): name for team, name in tactics.items()}
    copy = Fight(retelling.encounter(fight.opening), fight.seed, tactics, is_resumed=True)
    copy.history, copy.marks = [Step(retelling.events(step.events)) for step in fight.history], marks
    copy.playback_type = fight.playback_type
    copy.take_seats(fight)
    copy.seek(fight.cursor)
    return copy


def _names(game: Game, encounter: AnyEncounter) -> list[dict[str, str]]:
    keys = translated_keys(game)
    return [{key: getattr(one, key) for key in keys if hasattr(one, key)} for one in encounter.combatants]


def _retelling(encounter: AnyEncounter) -> "_Retelling | None":
    if not (name := sample_behind(encounter)):
        return None
    game, wanted = game_of(encounter), sample(encounter.game_id, name)
    is_same = (wanted.title, _names(game, wanted)) == (encounter.title, _names(game, encounter))
    return None if is_same else _Retelling(encounter, wanted)


class _Retelling:
    def __init__(self, old: AnyEncounter, new: AnyEncounter) -> None:
        game = game_of(old)
        self._title, self._allegiance = new.title, (game.group_key, *game.allied_by)
        self._people = list(zip(_names(game, old), _names(game, new), strict=True))
        self._groups = {
            was[key]: now[key] for was, now in self._people for key in self._allegiance if was.get(key)
        }
        self.encounter = cache(self._encounter)

    def _encounter(self, encounter: AnyEncounter) -> AnyEncounter:
        combatants = tuple(map(self._combatant, range(len(encounter.combatants)), encounter.combatants))
        goal = encounter.goal.renamed(lambda name: combatants[encounter.who(name)].name)
        players = self.data(encounter.players)
        return replace(encounter, title=self._title, players=players, combatants=combatants, goal=goal)

    def _combatant(self, who: int, combatant: Any) -> Any:
        was, now = self._people[who] if who < len(self._people) else ({}, {})
        own = {key: now[key] for key in was if getattr(combatant, key) == was[key]}
        return replace(
            combatant, **own | {key: self.data(getattr(combatant, key)) for key in self._allegiance}
        )

    def data(self, value: Any) -> Any:
        """States and events know a combatant by its index, but a group or a team by its name."""
        if not self._groups:
            return value
        if isinstance(value, Mapping):
            return {key: self.data(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self.data(item) for item in value]
        return self._groups.get(value, value) if isinstance(value, str) else value

    def events(self, events: tuple[Event, ...]) -> tuple[Event, ...]:
        return tuple(replace(event, facts=self.data(event.facts)) for event in events)

    def mark(self, mark: Mark) -> Mark:
        start, now = (
            Snapshot(self.encounter(at.encounter), self.data(at.values)) for at in (mark.start, mark.now)
        )
        tape = tuple(map(self._entry, mark.tape))
        return replace(mark, start=start, now=now, tape=tape, events=self.events(mark.events))

    def _entry(self, entry: Entry) -> Entry:
        return Recast(entry.who, self.encounter(entry.encounter)) if isinstance(entry, Recast) else entry
