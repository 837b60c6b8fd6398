"""The names of the sides, and what a skill does, in a few words."""

from markupsafe import Markup

from threefronts.rules.cards.deck import SUITS
from threefronts.rules.cards.roster import CardsEncounter
from threefronts.rules.cards.skill import EFFECTS, SUIT_NAMES, Skill
from threefronts.rules.language import Catalog, comma
from threefronts.widgets.cards.playing_cards import suit_chips
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.markup import Child, join

_ = Catalog(__name__)

SIDE_NAMES = {"enemy": _.later("The enemies"), "party": _.later("The party")}
_BONUSES = {
    ("attack", "either"): _.later("+{bonus} to any attack"),
    ("attack", "physical"): _.later("+{bonus} to a physical attack"),
    ("attack", "magic"): _.later("+{bonus} to a magic attack"),
    ("defense", "either"): _.later("+{bonus} to any defense"),
    ("defense", "physical"): _.later("+{bonus} to a physical defense"),
    ("defense", "magic"): _.later("+{bonus} to a magic defense"),
}


def name_team(team: str) -> str:
    return str(SIDE_NAMES[team])


def describe_skill(encounter: CardsEncounter, skill: Skill) -> str:
    """A skill's own text says it best. Short keys have short words, and any other effect a sentence."""
    wording = wording_for(encounter)
    if skill.text:
        told = [wording.text(skill)]
    else:
        told = list(map(wording.sentence, skill.all_effects)) if skill.effects else [_short_keys(skill)]
    return " ".join(filter(None, [*told, wording.price(skill)]))


def _short_keys(skill: Skill) -> str:
    aid, label = _BONUSES.get((skill.kind, skill.type)), str(EFFECTS.get(skill.kind, ""))
    parts = [] if aid else [label]
    if skill.bonus:
        parts.append(aid(bonus=skill.bonus) if aid else f"+{skill.bonus}")
    if skill.from_hand and aid:
        parts.append(
            _("Attack card from the hand") if skill.kind == "attack" else _("Defense card from the hand")
        )
    if skill.hate:
        parts.append(_("+{hate} hate", hate=skill.hate))
    if skill.behind:
        parts.append(_("Also hits the enemy behind"))
    if skill.range:
        parts.append(_("Only within range {range}", range=skill.range))
    return comma().join(parts) or label


def skill_suit(skill: Skill) -> Markup:
    mark: Child = suit_chips(SUITS.index(skill.held_suit)) if skill.held_suit in SUITS else None
    return join(mark, " ", SUIT_NAMES[skill.held_suit])
