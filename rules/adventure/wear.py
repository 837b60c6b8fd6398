"""What a fight leaves on a character: read from a state, put on a sheet, or put straight into a state."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from threefronts.rules.core.common_keys import entrance_keys
from threefronts.rules.core.encounter import AnyEncounter
from threefronts.rules.core.keys import keys_of
from threefronts.rules.core.registry import game_of
from threefronts.rules.core.state import State
from threefronts.rules.core.table import NOBODY
from threefronts.rules.effects.combatant import EffectKeys
from threefronts.rules.effects.pairs import Pairs
from threefronts.rules.effects.state import EffectsState

Figures = tuple[tuple[str, int], ...]


class Wear(NamedTuple):
    hp: int
    counters: Figures = ()
    """What is left of those that are not as the sheet has them."""
    used: Figures = ()
    """By skill, the uses that stay spent."""


class Full(NamedTuple):
    """What a character has when fresh."""

    hp: int
    counters: Mapping[str, int]
    uses: Mapping[str, int]
    """By skill, those that no new fight renews."""


def fulls_in(encounter: AnyEncounter) -> list[Full]:
    state = game_of(encounter).state_type(encounter)
    if not isinstance(state, EffectsState):
        return [Full(hp, {}, {}) for hp in state.hp]
    fulls = []
    for who, skills in enumerate(encounter.skills):
        words = (*state.vocabulary.counters, *state.counters_of(who))
        counters = {word: state.figure(who, word, NOBODY) for word in words}
        uses = {s.name: s.lasting_uses * skills.count(s) for s in skills if s.lasting_uses}
        fulls.append(Full(state.hp[who], counters, uses))
    return fulls


def wear_of(state: State, who: int, full: Full) -> Wear:
    hp = state.encounter.combatants[who].starting_hp if who in state.awaited else min(state.hp[who], full.hp)
    if not isinstance(state, EffectsState):
        return Wear(hp)
    counters = []
    for word in sorted({*full.counters, *state.counters.get(who, ())}):
        if (left := state.figure(who, word, NOBODY)) != full.counters.get(word, 0):
            counters.append((word, left))
    return Wear(hp, tuple(counters), tuple(sorted(state.uses_gone(who).items())))


def fresh(sheet: Any) -> Any:
    """With nothing left of how it entered a fight."""
    keys = keys_of(sheet.__class__)
    return replace(sheet, **{name: keys[name].default for name in entrance_keys(sheet)})


def worn(sheet: Any, wear: Wear, full: Full) -> Any:
    """The sheet, with that wear as keys that a file can hold."""
    sheet = replace(fresh(sheet), current_hp=wear.hp if wear.hp < sheet.max_hp else None)
    if not isinstance(sheet, EffectKeys):
        return sheet
    used_up = tuple(Counter(dict(wear.used)).elements())
    # One that a foe has left on them must be known in a fight without that foe.
    new = ((word, 0) for word, _left in wear.counters if word not in full.counters)
    counters = Pairs((*sheet.counters.items, *new))
    return replace(sheet, counters=counters, current_counters=Pairs(wear.counters), used_up=used_up)


def carry_in(state: State, wears: Sequence[Wear]) -> None:
    """Make an opening with a fresh party the one that their `worn` sheets would give.

    The encounter stays the same, and so nothing that is worked out from it is worked out again.
    """
    has_fallen = False
    for who, (hp, counters, used) in enumerate(wears):
        if hp < state.hp[who] or counters or used:
            state.is_staged, state.hp[who] = True, hp
            has_fallen = has_fallen or not hp
            if isinstance(state, EffectsState):
                state.start_with(who, counters, used)
    if has_fallen:
        state.take_up(state.encounter)
