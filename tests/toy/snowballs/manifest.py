"""All that Three Fronts knows of the game."""

from pathlib import Path

from snowballs import rules
from threefronts.rules.core.formula import formulas_in
from threefronts.rules.core.game import ROUNDS, Game
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

GAME = Game(
    id="snowballs",
    name=_.later("Snowballs"),
    emblem="❄",
    pitch=_.later("An invented toy: throw or duck until one team goes indoors."),
    colors=("#0b6670", "#7fd6df"),
    guide="snowballs.guide:GUIDE",
    book="snowballs",
    samples=Path(__file__).parent,
    combatant_type=rules.Thrower,
    state_type=rules.Snowfield,
    step=rules.step,
    tactics={"sensible": dict([rules.ACTION.by(rules.throw_at_the_coldest)])},
    formulas=formulas_in(rules),
    cycles=ROUNDS,
)
