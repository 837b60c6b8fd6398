"""Damage on its way to a target, which an ally may take instead."""

from threefronts.rules.core.scenario import reveal
from threefronts.rules.core.table import Table
from threefronts.rules.effects import moments
from threefronts.rules.effects.words import ATTACK
from threefronts.rules.grail.choices import COVER, Blow
from threefronts.rules.grail.health import set_hp
from threefronts.rules.grail.moves import Cover
from threefronts.rules.grail.refusals import cover_refusal
from threefronts.rules.grail.state import GrailState


def land(state: GrailState, table: Table, dealer: int, blow: Blow, kind: str) -> bool:
    """A hit, even one of no damage. Whoever takes it has their own protection. True if they fall."""
    who = _bearer(state, table, blow) if blow.damage else blow.target
    damage = moments.taken(state, table, dealer, who, blow.damage, ATTACK, kind)
    if not state.is_present(who):
        return False
    left = max(state.hp[who] - damage, 0)
    if damage:
        table.note("damage", "grail.attack", who=who, amount=damage, left=left)
        set_hp(state, table, who, left)
    moments.after_damage(state, table, dealer, who, damage, ATTACK, kind)
    return not left


def _bearer(state: GrailState, table: Table, blow: Blow) -> int:
    for ally in state.allies(blow.target):
        if not cover_refusal(state, ally, blow.target) and isinstance(table.choose(COVER, ally, blow), Cover):
            state.lost_go[ally] = True
            reveal(state, table, ally)
            table.note("cover", "grail.covering", who=ally, target=blow.target)
            return ally
    return blow.target
