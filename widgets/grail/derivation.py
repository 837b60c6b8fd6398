"""The closed form of the chance to hurt, typeset. Importing this loads sympy."""

from markupsafe import Markup

from threefronts.rules.core.mathml import mathml
from threefronts.rules.grail.closed_form import L, win_chance, winning_ways
from threefronts.rules.grail.odds import lead_in, margin_odds
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter, roster_of
from threefronts.rules.grail.strike import strike_of
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import percent, rich, tag

_ = Catalog(__name__)


def closed_form(encounter: GrailEncounter, attacker: int, target: int, attack_type: str) -> Markup:
    dice, strike = encounter.rulings.dice, strike_of(encounter.rulings, BASIC_ATTACKS[attack_type])
    margins = margin_odds(roster_of(encounter), strike, attacker, target)
    lead, sides = lead_in(dice, margins), dice.sides[0]
    if lead is None:
        return tag("p", _("These checks do more than add to the dice, so there is no closed form to show."))
    polynomial = win_chance(sides, lead)
    chance = polynomial.subs(L, lead)
    said = _("The lead L is the attacker's stat less the target's: {lead}.", lead=str(lead).replace("-", "−"))
    result = tag("b", f"{chance} = {percent(float(chance), 1)}")
    return tag(
        ".tf-stack",
        tag("p", said),
        tag("p", _("Of the {rolls} ways in which the four dice can fall, this many win:", rolls=sides**4)),
        typeset(winning_ways(sides, lead), order="none"),
        tag("p", _("As a chance, for this lead and those near it:")),
        typeset(polynomial),
        tag("p", rich(_("With the lead put in: {chance}"), chance=result)),
    )


def typeset(expr: object, order: str | None = None) -> Markup:
    return tag(".tf-scroll", Markup(mathml(expr, order)), tabindex=0, role="group", aria_label=_("Formula"))
