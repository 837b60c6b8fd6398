"""The card game, as the shared widgets see it."""

from threefronts.widgets.cards import board, log, prompts, words
from threefronts.widgets.guide import Guide, on_first_use

GUIDE = Guide(
    default_sample="wolves",
    board=board.board,
    placement=board.placement,
    tell=log.tell,
    ask=prompts.ask,
    name_move=prompts.name_move,
    refuse=prompts.refuse,
    name_item=prompts.name_item,
    pile_rows=prompts.pile_rows,
    name_team=words.name_team,
    closed_form=on_first_use("threefronts.widgets.cards.derivation:chance_to_hurt"),
    play_aid=on_first_use("threefronts.widgets.cards.play_aid:play_aid"),
    summary_extras=on_first_use("threefronts.widgets.cards.play_aid:summary_extras"),
    exercises=on_first_use("threefronts.widgets.cards.exercises:exercises"),
)
