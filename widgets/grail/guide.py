"""The Grail War game, as the shared widgets see it."""

from threefronts.widgets.grail import board, log, prompts
from threefronts.widgets.guide import Guide, on_first_use

GUIDE = Guide(
    default_sample="bridge",
    board=board.board,
    placement=board.placement,
    tell=log.tell,
    ask=prompts.ask,
    name_move=prompts.name_move,
    refuse=prompts.refuse,
    types_figures=True,
    closed_form=on_first_use("threefronts.widgets.grail.derivation:closed_form"),
    play_aid=on_first_use("threefronts.widgets.grail.play_aid:play_aid"),
    summary_extras=on_first_use("threefronts.widgets.grail.play_aid:summary_extras"),
    exercises=on_first_use("threefronts.widgets.grail.exercises:exercises"),
)
