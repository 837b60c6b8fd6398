"""The Occult game, as shared code knows it."""

from pathlib import Path

from threefronts.rules.core.formula import formulas_in
from threefronts.rules.core.game import ROUNDS, Game
from threefronts.rules.language import Catalog
from threefronts.rules.occult import balancing, corrections, formulas, odds, palette, tactics, validation
from threefronts.rules.occult import round as rounds
from threefronts.rules.occult.arena import ARENA
from threefronts.rules.occult.combatant import Combatant
from threefronts.rules.occult.rulings import Rulings
from threefronts.rules.occult.skill import Skill
from threefronts.rules.occult.state import OccultState
from threefronts.rules.occult.vocabulary import ATTACK_TYPES

_ = Catalog(__name__)

GAME = Game(
    id="occult",
    name=_.later("The Occult game"),
    own_title=_.later("荒廃のマギカ (Kouhai no Magica)"),
    emblem="2d6",
    pitch=_.later("Declare an attack, then see it answered, and the answer answered."),
    colors=("#66399f", "#c7a2ff"),
    order=2,
    guide="threefronts.widgets.occult.guide:GUIDE",
    book="threefronts.book.occult",
    samples=Path(__file__).with_name("samples"),
    combatant_type=Combatant,
    skill_type=Skill,
    arena=ARENA,
    rulings_type=Rulings,
    group_key="side",
    players_group="party",
    cycles=ROUNDS,
    check=validation.check_encounter,
    state_type=OccultState,
    formulas=formulas_in(formulas),
    step=rounds.step,
    tactics=tactics.TACTICS,
    correctable=corrections.correctable,
    correct=corrections.correct,
    admit=corrections.admit,
    opening_keys=("row",),
    attack_types=ATTACK_TYPES,
    attacks=odds.attacks,
    skills_in_attacks=odds.counted_weapons,
    levers={"physical": "accuracy", "curse": "curse"},
    caveat=_.later("The free weapon attack and basic curse are this book's ruling."),
    preview=odds.preview,
    opening_targets=tactics.opening_targets,
    strengthened=balancing.strengthened,
    places=balancing.places,
    token=palette.token,
)
