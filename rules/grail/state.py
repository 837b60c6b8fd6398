"""A Grail War fight as it stands. A side is a faction, or the factions of one alliance."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.memory import remembered
from threefronts.rules.core.state import at_start, each
from threefronts.rules.effects.playbook import Playbook, Triggers
from threefronts.rules.effects.skill import CommonSkill
from threefronts.rules.effects.state import EffectsState
from threefronts.rules.effects.words import ALWAYS, BEFORE_CHECK, DEALING_DAMAGE, HIT, TAKING_DAMAGE
from threefronts.rules.grail.lineup import Group, Lineup, lineup_of
from threefronts.rules.grail.roster import GrailEncounter, Roster, last_turn, roster_of
from threefronts.rules.grail.skill import Skill
from threefronts.rules.grail.vocabulary import VOCABULARY

MainAction = Literal["attack", "skill", "support", "move", "flee"]

_OF_AN_ATTACK = {ALWAYS, BEFORE_CHECK, DEALING_DAMAGE, TAKING_DAMAGE, HIT}


@remembered
def _opening_sides(encounter: GrailEncounter) -> tuple[Group, ...]:
    teams = [combatant.team for combatant in encounter.combatants]
    return tuple(tuple(who for who, own in enumerate(teams) if own == team) for team in dict.fromkeys(teams))


def _survey(triggers: Sequence[Triggers]) -> tuple[bool, bool]:
    bearing = (trigger for own in triggers for moment in _OF_AN_ATTACK for trigger in own.get(moment, ()))
    return any(ALWAYS in own for own in triggers), all(each.is_optional or each.needs_use for each in bearing)


@remembered
def _at_first(playbook: Playbook) -> tuple[Roster, bool, bool]:
    return roster_of(playbook.encounter), *_survey(playbook.triggers)


@dataclass(slots=True)
class GrailState(EffectsState):
    vocabulary = VOCABULARY

    encounter: GrailEncounter = field(repr=False)
    roster: Roster = field(init=False, repr=False, compare=False)
    has_standing: bool = field(init=False, repr=False, compare=False)
    """Whether any effect at present changes someone's reach, targets, hits or goes."""
    attacks_are_plain: bool = field(init=False, repr=False, compare=False)
    """Whether none bears on an attack unless it is chosen or declared."""
    lineup: Lineup = field(init=False, repr=False, compare=False)
    last_turn: int | None = at_start(last_turn)
    """Counted once, so no latecomer moves it. None where the limit is lifted."""
    sides: tuple[Group, ...] = at_start(_opening_sides)
    """Who belongs to each, present or not. A betrayal adds a side, and so may a latecomer."""
    fled: set[str] = field(default_factory=set)
    beaten: set[str] = field(default_factory=set)
    """Like `fled`, it holds factions."""
    in_front: list[bool] = each(lambda combatant: combatant.row == "front")
    lost_go: list[bool] = each(lambda combatant: False)
    fell_with_go_lost: set[int] = field(default_factory=set)

    turn_is_open: bool = False
    initiative: dict[int, int] = field(default_factory=dict)
    """Each side's latest result."""
    order: list[int] = field(default_factory=list)
    """The sides, by that initiative."""
    sides_to_go: list[int] = field(default_factory=list)
    main_actions: dict[int, MainAction] = field(default_factory=dict)
    """Like the next four, it is for this turn."""
    sub_actions: set[int] = field(default_factory=set)
    supporters: dict[int, list[int]] = field(default_factory=dict)
    done: set[int] = field(default_factory=set)
    timings_passed: dict[int, list[str]] = field(default_factory=dict)

    going: list[int] = field(default_factory=list)
    """Everyone in the faction's go that is under way."""
    queue: list[int] = field(default_factory=list)
    """Those of them whose own go is still to come."""
    acting: int | None = None
    is_mid_step: bool = False

    def take_up(self, encounter: AnyEncounter) -> None:
        EffectsState.take_up(self, encounter)
        self._follow_effects()

    def refresh(self, changed: Iterable[int]) -> None:
        EffectsState.refresh(self, changed)
        self._follow_effects()

    def _follow_effects(self) -> None:
        if self.triggers is self.playbook.triggers:
            self.roster, self.has_standing, self.attacks_are_plain = _at_first(self.playbook)
        else:
            changed = () if tuple(self.sheets) == self.playbook.sheets else self.sheets
            self.roster = roster_of(self.encounter, *changed)
            self.has_standing, self.attacks_are_plain = _survey(self.triggers)
        self.regroup()

    def regroup(self) -> None:
        """After anyone falls, rises, leaves or changes sides. The present stand, and have not left."""
        left, faction_of = self.fled | self.beaten, self.roster.faction_of
        present = frozenset([who for who, hp in enumerate(self.hp) if hp and faction_of[who] not in left])
        self.lineup = lineup_of(self.roster, self.sides, present)

    @property
    def time_is_up(self) -> bool:
        return self.cycle == self.last_turn and not self.turn_is_open

    def is_present(self, who: int) -> bool:
        return who in self.lineup.present

    def is_in_play(self, who: int) -> bool:
        return who in self.lineup.present

    def is_down(self, who: int) -> bool:
        return EffectsState.is_down(self, who) or self.roster.faction_of[who] in self.beaten

    def can_still_arrive(self, who: int) -> bool:
        is_in_time = self.last_turn is None or (self.roster.combatants[who].arrives or 1) <= self.last_turn
        return is_in_time and self.roster.faction_of[who] not in self.fled | self.beaten

    def told_of(self, kind: str, facts: Mapping[str, Any]) -> set[int]:
        """To name or count a faction tells of its members, if none of them has been seen."""
        named = [name for each in (facts, *facts.get("order", ())) for name in each.get("factions", ())]
        factions = map(self.survivors, self.roster.factions if kind in ("start", "limit") else named)
        unseen = [members for members in factions if set(members) <= set(self.hidden)]
        return EffectsState.told_of(self, kind, facts).union(*unseen)

    def are_allied(self, who: int, other: int) -> bool:
        return self.side_of(who) == self.side_of(other)

    def has_trait(self, who: int, trait: str, holder: int) -> bool:
        own, theirs = self.roster.combatants[who], self.roster.combatants[holder]
        match trait:
            case "front" | "rear":
                return self.in_front[who] == (trait == "front")
            case "supporting":
                return self.main_actions.get(who) == "support"
            case "own_servant":
                return (own.role, theirs.role, own.faction) == ("servant", "master", theirs.faction)
        return own.role == trait

    def is_within_reach(self, holder: int, skill: CommonSkill, target: int | None) -> bool:
        """What its holder chooses to use works from the front and on the front, unless it says otherwise."""
        assert isinstance(skill, Skill)
        is_placed = self.in_front[holder] or skill.from_rear or skill.is_status
        return is_placed and (
            target is None or target == holder or self.in_front[target] or skill.reaches_rear
        )

    def is_first_time(self, who: int, moment: str) -> bool:
        """A go that the GM gives back does not bring its timings round again."""
        passed = self.timings_passed.setdefault(who, [])
        if moment in passed:
            return False
        passed.append(moment)
        return True

    def has_go_left(self, who: int) -> bool:
        """Whether the scene holds another go for it, which Covering could cost."""
        has_extra_go = who in self.extra_goes[self.extra_goes_taken :]
        return self.cycle != self.last_turn or has_extra_go or (who not in self.done and who != self.acting)

    def side_of(self, who: int) -> int:
        return self.lineup.side_of[who]

    def every_side(self) -> range:
        return range(len(self.sides))

    def members(self, side: int) -> Group:
        return self.lineup.members[side]

    def factions(self, side: int) -> list[str]:
        return self.lineup.factions[side]

    def allies(self, who: int) -> Group:
        """Everyone present on the same side, `who` included."""
        return self.lineup.members[self.lineup.side_of[who]]

    def enemies(self, who: int) -> Group:
        return self.lineup.enemies[self.lineup.side_of[who]]

    def survivors(self, faction: str) -> Group:
        return self.lineup.survivors[faction]

    def front(self, among: Iterable[int]) -> list[int]:
        return [who for who in among if self.in_front[who]]

    def most_agile(self, side: int) -> list[int]:
        """A side's front characters, the most agile first."""
        return sorted(self.front(self.members(side)), key=lambda who: -self.roster.combatants[who].agility)

    def leader(self, members: Group) -> int:
        """Who is asked when a group must choose."""
        return min(members, key=self.roster.is_trooper.__getitem__)

    def side_name(self, side: int) -> str:
        """What it wins under: its alliance, unless a betrayal has left one faction on its own."""
        members, combatants = self.sides[side], self.roster.combatants
        team, factions = combatants[members[0]].team, self.roster.factions_of(members)
        is_left_alone = len(factions) == 1 and len(members) < sum(one.team == team for one in combatants)
        return factions[0] if is_left_alone else team

    def team_of(self, who: int) -> str:
        return self.side_name(self.side_of(who))

    def missing_hp(self, who: int) -> int:
        return self.roster.combatants[who].max_hp - self.hp[who]

    def support(self, who: int, attack_type: str, more: Iterable[int] = ()) -> int:
        """What its supporters add to an attack, or would add along with `more`."""
        allies = (*self.supporters.get(who, ()), *more)
        return sum([self.roster.combatants[ally].stat_for(attack_type) for ally in allies]) if allies else 0
