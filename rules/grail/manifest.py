"""The Grail War game, as shared code knows it."""

from pathlib import Path

from threefronts.rules.core.formula import formulas_in
from threefronts.rules.core.game import Game
from threefronts.rules.grail import balancing, corrections, formulas, odds, palette, tactics, turn, validation
from threefronts.rules.grail.arena import ARENA
from threefronts.rules.grail.combatant import ATTACK_STATS, Combatant
from threefronts.rules.grail.own_stats import remark_on_own_stats
from threefronts.rules.grail.rulings import Rulings
from threefronts.rules.grail.skill import ATTACK_TYPES, Skill
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import ruled_formulas
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

GAME = Game(
    id="grail",
    name=_.later("The Grail War game"),
    emblem="2d8",
    pitch=_.later("Many factions, shifting alliances, and a clock that stops the fight."),
    colors=("#7a5200", "#ecc56e"),
    order=3,
    guide="threefronts.widgets.grail.guide:GUIDE",
    book="threefronts.book.grail",
    samples=Path(__file__).with_name("samples"),
    combatant_type=Combatant,
    skill_type=Skill,
    arena=ARENA,
    rulings_type=Rulings,
    group_key="faction",
    allied_by=("alliance",),
    players_label=_.later("The players' faction"),
    check=validation.check_encounter,
    state_type=GrailState,
    formulas=formulas_in(formulas),
    ruled_formulas=ruled_formulas,
    step=turn.step,
    tactics=tactics.TACTICS,
    clock_lifted_by="no_limit",
    correctable=corrections.correctable,
    correct=corrections.correct,
    admit=corrections.admit,
    opening_keys=("row", "role"),
    attack_types=ATTACK_TYPES,
    attacks=odds.attacks,
    levers=ATTACK_STATS,
    ruled_levers=balancing.ruled_levers,
    caveat=_.later("Attack checks and damage are this book's stand-in, not the game's own rules."),
    is_caveat_lifted=lambda rulings: not rulings.stand_ins,
    own_caveat=remark_on_own_stats,
    preview=odds.preview,
    opening_targets=tactics.opening_targets,
    strengthened=balancing.strengthened,
    places=balancing.places,
    token=palette.token,
)
