"""An adventure: a party, kept once, and the encounters that it meets in order."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any, Self

from threefronts.rules.adventure.rest import EVERY_COUNTER, NO_REST, Rest
from threefronts.rules.adventure.skills import needed_by, with_party_skills
from threefronts.rules.adventure.wear import Full, fresh, fulls_in, wear_of, worn
from threefronts.rules.core.arguments import listed
from threefronts.rules.core.encounter import MAX_COMBATANTS, AnyEncounter, Encounter
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.core.game import Game
from threefronts.rules.core.keys import changed, suggestion
from threefronts.rules.core.kinds import Whole, shown
from threefronts.rules.core.players import known_players, players_group
from threefronts.rules.core.registry import game_by_id, game_of
from threefronts.rules.core.state import State
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.validation import Names
from threefronts.rules.files.report import detailed
from threefronts.rules.language import Catalog
from threefronts.rules.prep.ladders import free_places

_ = Catalog(__name__)

MAX_ENCOUNTERS = 30


@dataclass(frozen=True)
class Stage:
    encounter: AnyEncounter
    """Without the party. Anyone on the players' side is a guest, for this fight alone."""
    rest: Rest = NO_REST
    """After it."""
    party_keys: tuple[tuple[str, str], ...] = ()
    """The party's group and alliances in this fight, where those are not as on its sheets."""


@dataclass(frozen=True)
class Adventure:
    """A copy may be one that cannot be played, which `check` and simulations refuse."""

    game_id: str
    title: str
    party: tuple[Any, ...]
    stages: tuple[Stage, ...]
    own_skills: tuple[Any, ...] = ()
    """The party's, and any that its encounters share."""

    @classmethod
    def of(cls, encounters: Sequence[AnyEncounter], rest: object = NO_REST, title: str = "") -> Self:
        """The first one's party goes through them all, in place of the others' own."""
        encounters = listed("encounters", encounters)
        if not encounters or not all(isinstance(each, Encounter) for each in encounters):
            raise InputError(_("An adventure needs at least one encounter."))
        first = encounters[0]
        first = first.with_players(players_group(first))
        party = party_in(first)
        stages = []
        for index, encounter in enumerate([first, *encounters[1:]]):
            with in_encounter(index, encounter.title):
                stages.append(stage_from(encounter, first.game_id, party))
        return cls(first.game_id, title, party, tuple(stages), needed_by(party, first)).with_rest(rest)

    def __getstate__(self) -> dict[str, Any]:
        return {f.name: getattr(self, f.name) for f in fields(self)}

    @property
    def game(self) -> Game:
        return game_by_id(self.game_id)

    @cached_property
    def encounters(self) -> tuple[AnyEncounter, ...]:
        """Each with the party first, and fresh, though it may begin the first one otherwise."""
        found = []
        for index, stage in enumerate(self.stages):
            with in_encounter(index, stage.encounter.title):
                found.append(self._seated([fresh(one) if index else one for one in self.party], stage))
        return tuple(found)

    @cached_property
    def fulls(self) -> list[Full]:
        return fulls_in(self.encounters[0])[: len(self.party)]

    @cached_property
    def rests(self) -> tuple[Rest, ...]:
        """After each encounter, with counters and skills named as a state names them."""
        found = []
        for index, stage in enumerate(self.stages):
            with in_encounter(index, stage.encounter.title), located(_("Rest")):
                found.append(self._understood(stage.rest))
        return tuple(found)

    @property
    def team(self) -> str:
        """The name that the party's runs are won under."""
        return str(self.encounters[0].combatants[0].team)

    def check(self) -> None:
        if not self.party:
            raise InputError(_("The party has nobody in it."))
        if not self.stages:
            raise InputError(_("An adventure needs at least one encounter."))
        if len(self.stages) > MAX_ENCOUNTERS:
            raise InputError(_("An adventure can have at most {most} encounters.", most=MAX_ENCOUNTERS))
        if len({getattr(one, self.game.group_key) for one in self.party}) > 1:
            raise InputError(_("The whole party must have the same “{key}”.", key=self.game.group_key))
        for index, encounter in enumerate(self.encounters):
            with in_encounter(index, encounter.title):
                self.game.check_whole(encounter)
        assert self.rests

    def label(self, index: int) -> str:
        """As in "2. The bridge"."""
        return f"{index + 1}. {self.stages[index].encounter.title}".strip().rstrip(".")

    def with_member(self, name: int | str, /, **values: object) -> Self:
        """A copy in which one of the party has other values, in every encounter."""
        party = replace(self.encounters[0], combatants=self.party, own_skills=self.own_skills)
        was, now = party[name].name, party.with_combatant(name, **values)
        renamed = now.combatants[party.who(name)].name

        def following(stage: Stage) -> Stage:
            goal = stage.encounter.goal.renamed(lambda named: renamed if named == was else named)
            return replace(stage, encounter=replace(stage.encounter, goal=goal))

        return replace(self, party=now.combatants, stages=tuple(map(following, self.stages)))

    def with_rest(self, rest: object, after: int | None = None) -> Self:
        """A copy with another rest after the encounter of that index, or after each. See `Rest.read`."""
        with located(_("Rest")):
            read = Rest.read(rest)
        chosen = range(len(self.stages)) if after is None else [self.index(after)]
        stages = (replace(s, rest=read) if index in chosen else s for index, s in enumerate(self.stages))
        return replace(self, stages=tuple(stages))

    def with_rulings(self, /, **values: object) -> Self:
        stages = (replace(stage, encounter=stage.encounter.with_rulings(**values)) for stage in self.stages)
        return replace(self, stages=tuple(stages))

    def with_opponents(self, index: int, version: AnyEncounter) -> Self:
        """A copy with the combatants of a changed version of one of `encounters`, apart from the party."""
        stages = list(self.stages)
        others = replace(stages[index].encounter, combatants=version.combatants[len(self.party) :])
        stages[index] = replace(stages[index], encounter=others)
        return replace(self, stages=tuple(stages))

    def index(self, given: object) -> int:
        return Whole(0, len(self.stages) - 1).read(given)

    def after(self, index: int, state: State) -> AnyEncounter | None:
        """The next encounter, for the survivors of the fight of that index; None after the last.

        They go on as the fight left their sheets, with whoever has joined them, and take the rest.
        """
        if (index := self.index(index)) == len(self.stages) - 1:
            return None
        fought, guests = state.encounter, {one.name for one in self.stages[index].encounter.combatants}
        summoned = state.summoned if isinstance(state, EffectsState) else ()
        members = [
            who
            for who in fought.members[players_group(fought)]
            if who not in summoned and fought.combatants[who].name not in guests
        ]
        party = self._rested(state, members, self.rests[index])
        with in_encounter(index + 1, self.stages[index + 1].encounter.title):
            if not any(one.starting_hp for one in party):
                raise InputError(_("Nobody in the party is left standing."))
            gained = set(needed_by(party, fought)) - {*needed_by(self.party, fought), *self.own_skills}
            return self._seated(party, self.stages[index + 1], [s for s in fought.own_skills if s in gained])

    def _rested(self, state: State, members: Sequence[int], rest: Rest) -> list[Any]:
        fulls, usual = fulls_in(state.encounter), _grouping(self.game, self.party[0])
        party: list[Any] = []
        for who in members:
            sheet = replace(state.encounter.combatants[who], **usual)
            if isinstance(state, EffectsState):
                sheet = replace(sheet, skills=state.skills_carried(who))
            if who >= len(self.party):
                sheet = _placed(sheet, replace(state.encounter, combatants=tuple(party)))
            party.append(worn(sheet, rest.after(wear_of(state, who, fulls[who]), fulls[who]), fulls[who]))
        return party

    def _seated(self, party: Sequence[Any], stage: Stage, gained: Sequence[Any] = ()) -> AnyEncounter:
        """`gained` are the GM's own skills that the party has come by on the way."""
        others, shared = stage.encounter, replace(stage.encounter, own_skills=(*self.own_skills, *gained))
        party = [changed(one, **dict(stage.party_keys)) for one in party] if stage.party_keys else party
        if len(party) + len(others.combatants) > MAX_COMBATANTS:
            raise InputError(_("At most {most} combatants are allowed.", most=MAX_COMBATANTS))
        # A skill is checked against those who are there, so one that is for another fight stays out.
        everyone = (*self.party, *(one for each in self.stages for one in each.encounter.combatants))
        elsewhere = set(needed_by(everyone, shared)) - set(needed_by((*party, *others.combatants), shared))
        merged = with_party_skills(others, party, [one for one in shared.own_skills if one not in elsewhere])
        for one in party:
            merged.check_fits(one, others.combatants)
        players = getattr(party[0], others.group_key) if party else ""
        return replace(merged, combatants=(*party, *others.combatants), players=players)

    def _understood(self, rest: Rest) -> Rest:
        first, state_type = self.encounters[0], self.game.state_type
        vocabulary = state_type.vocabulary if issubclass(state_type, EffectsState) else None
        counters, known = {}, dict[str, str]()
        for encounter in self.encounters:
            known |= Names(encounter, vocabulary).counters if vocabulary else {}
        for typed, refill in rest.counters:
            word = vocabulary.canonical(typed) if vocabulary else typed
            if typed != EVERY_COUNTER and word not in known:
                hint = suggestion(typed, ["hp", *known.values(), EVERY_COUNTER, "uses", "fallen"])
                raise InputError(_("Unknown key “{key}”. {hint}", key=shown(typed), hint=hint))
            counters[word] = refill
        uses = rest.uses if isinstance(rest.uses, bool) else tuple(first.skill(n).name for n in rest.uses)
        return replace(rest, counters=tuple(counters.items()), uses=uses)


def gets_through(state: State, party: Collection[int]) -> bool:
    """By a win; or, where the clock ends a fight, by still being there when it does."""
    if state.winner is None:
        is_on_the_clock = game_of(state.encounter).on_the_clock(state.encounter)
        return is_on_the_clock and any(map(state.is_in_play, party))
    return any(state.team_of(who) == state.winner and not state.is_down(who) for who in party)


def in_encounter(index: int, title: object = "") -> AbstractContextManager[None]:
    place = _("encounter {number}", number=index + 1)
    return located(detailed(place, shown(title)) if title else place)


def party_in(encounter: AnyEncounter) -> tuple[Any, ...]:
    """Without its alliances, which are the encounter's."""
    sheets = (encounter.combatants[who] for who in encounter.members[players_group(encounter)])
    return tuple(changed(sheet, **dict.fromkeys(game_of(encounter).allied_by, "")) for sheet in sheets)


def stage_from(
    encounter: AnyEncounter, game_id: str, party: Sequence[Any], guests: Collection[str] = ()
) -> Stage:
    """Its own players make way for the party, but for those guests and any whom its goal names."""
    if encounter.game_id != game_id:
        raise InputError(_("This file is for another game: {game}.", game=game_of(encounter).name))
    game, names = game_of(encounter), {one.name for one in party}
    theirs = [encounter.combatants[who] for who in encounter.members.get(_group_of(party, encounter), ())]
    leaving = [one for one in theirs if one.name in names or one.name not in (*guests, *encounter.goal.names)]
    staying = tuple(one for one in encounter.combatants if one not in leaving)
    unneeded = set(needed_by(leaving, encounter)) - set(needed_by(staying, encounter))
    skills = tuple(skill for skill in encounter.own_skills if skill not in unneeded)
    usual, here = (_grouping(game, one) for one in (party[0], (theirs or party)[0]))
    keys = tuple((name, value) for name, value in here.items() if value and value != usual[name])
    return Stage(replace(encounter, combatants=staying, own_skills=skills, players=""), party_keys=keys)


def left_out(adventure: Adventure, index: int, original: AnyEncounter) -> list[str]:
    """Those of the encounter that a stage was made from who have made way for the party."""
    there = {one.name for one in adventure.encounters[index].combatants}
    return [one.name for one in original.combatants if one.name not in there]


def _group_of(party: Sequence[Any], encounter: AnyEncounter) -> str:
    """The one that it says is the players', else that of one of the party's name, else the party's own."""
    names = {one.name for one in party}
    likely = (*(one for one in encounter.combatants if one.name in names), party[0])
    return known_players(encounter) or str(getattr(likely[0], encounter.group_key))


def _grouping(game: Game, sheet: Any) -> dict[str, str]:
    return {name: getattr(sheet, name) for name in (game.group_key, *game.allied_by)}


def _placed(latecomer: Any, party: AnyEncounter) -> Any:
    """Where it joined may be where another begins."""
    options = [changed(latecomer, **place) for place in free_places(party, latecomer)]
    return latecomer if latecomer in options or not options else options[0]
