"""How the tests read what a stored thing shows. Only this file uses names that the docs do not give."""

import hashlib

from threefronts.widgets.guide import guide_for
from threefronts.widgets.kit.markup import join
from threefronts.widgets.narration import log_items


def everyone(fight):
    return range(len(fight.encounter.combatants))


def cursor_of(fight):
    return fight.cursor


def log_of(fight):
    return [line.striptags() for line in log_items(fight.events, fight.encounter, everyone(fight))]


def board_text(fight):
    question = fight.question
    active = question.who if question and question.who >= 0 else None
    return join(guide_for(fight.encounter.game_id).board(fight.state, everyone(fight), active)).striptags()


def mark_of(fight):
    """What the fight shows at its cursor, in the form of the corpus's `marks`, but for `lines`."""
    state, question = fight.state, fight.question
    return {
        "hp": list(state.hp),
        "cycle": state.cycle,
        "over": state.over,
        "winner": state.winner,
        "fallen": list(state.fallen),
        "step": fight.step,
        "question": question and [question.kind, question.purpose, question.who],
        "board": hashlib.sha256(board_text(fight).encode()).hexdigest()[:10],
    }
