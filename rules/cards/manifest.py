"""The card game, as shared code knows it."""

from pathlib import Path

from threefronts.rules.cards import balancing, corrections, formulas, odds, palette, tactics, turn, validation
from threefronts.rules.cards.arena import ARENA
from threefronts.rules.cards.combatant import Combatant
from threefronts.rules.cards.rulings import Rulings
from threefronts.rules.cards.skill import Skill
from threefronts.rules.cards.state import CardsState
from threefronts.rules.cards.vocabulary import ATTACK_TYPES
from threefronts.rules.core.formula import formulas_in
from threefronts.rules.core.game import Game
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

GAME = Game(
    id="cards",
    name=_.later("The Card Academy game"),
    emblem="♠ ♥",
    pitch=_.later("Playing cards for dice, a 3×3 formation, and monsters that bear grudges."),
    colors=("#a3381c", "#ffa488"),
    order=1,
    guide="threefronts.widgets.cards.guide:GUIDE",
    book="threefronts.book.cards",
    samples=Path(__file__).with_name("samples"),
    combatant_type=Combatant,
    skill_type=Skill,
    arena=ARENA,
    rulings_type=Rulings,
    group_key="side",
    players_group="party",
    check=validation.check_encounter,
    state_type=CardsState,
    formulas=formulas_in(formulas),
    step=turn.step,
    tactics=tactics.TACTICS,
    correctable=corrections.correctable,
    correct=corrections.correct,
    admit=corrections.admit,
    opening_keys=("row", "lane"),
    attack_types=ATTACK_TYPES,
    attacks=odds.attacks,
    levers={"physical": "weapon_power", "magic": "spell_mana"},
    raised_with={"weapon_power": "weapon_speed", "spell_mana": "spell_spirit"},
    preview=odds.preview,
    opening_targets=tactics.opening_targets,
    strengthened=balancing.strengthened,
    places=balancing.places,
    token=palette.token,
)
