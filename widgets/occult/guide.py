"""The Occult game, as the shared widgets see it."""

from threefronts.widgets.guide import Guide, on_first_use
from threefronts.widgets.occult import board, log, prompts

GUIDE = Guide(
    default_sample="mountain-pass",
    board=board.board,
    placement=board.placement,
    tell=log.tell,
    retold=("effect-hurt",),
    ask=prompts.ask,
    name_move=prompts.name_move,
    refuse=prompts.refuse,
    types_figures=True,
    closed_form=on_first_use("threefronts.widgets.occult.derivation:closed_form"),
    play_aid=on_first_use("threefronts.widgets.occult.play_aid:play_aid"),
    summary_extras=on_first_use("threefronts.widgets.occult.play_aid:summary_extras"),
    exercises=on_first_use("threefronts.widgets.occult.exercises:exercises"),
)
