"""The closed form of the chance to hurt, typeset. Importing this loads sympy."""

from markupsafe import Markup

from threefronts.rules.core.distribution import signed_sum
from threefronts.rules.core.mathml import mathml
from threefronts.rules.grail.closed_form import L, check_function, named, win_chance, winning_ways
from threefronts.rules.grail.criticals import with_criticals
from threefronts.rules.grail.odds import check_odds, lead_in, margin_odds, strike_odds
from threefronts.rules.grail.roster import BASIC_ATTACKS, GrailEncounter
from threefronts.rules.grail.state import GrailState
from threefronts.rules.grail.strike import Strike, strike_of
from threefronts.rules.language import Catalog
from threefronts.widgets.kit.markup import Child, percent, rich, tag

_ = Catalog(__name__)


def closed_form(encounter: GrailEncounter, attacker: int, target: int, attack_type: str) -> Markup:
    """Of the chance to hit, which is the chance to hurt unless a hit can deal nothing."""
    state, strike = GrailState(encounter), strike_of(encounter.rulings, BASIC_ATTACKS[attack_type])
    margins = margin_odds(state, strike, attacker, target)
    chance = margins.at_least(strike.least_margin)
    dice = next(iter(strike.check.dice), encounter.rulings.dice)
    is_a_pair = len(dice.sides) == 2 and len(set(dice.sides)) == 1
    if is_a_pair and (lead := lead_in(dice, margins)) is not None:
        steps = _by_the_lead(dice.sides[0], lead + 1 - strike.least_margin, strike)
    else:
        steps = _by_coefficients(state, strike, attacker, target)
    is_harmless = strike_odds(state, strike, attacker, target).at_least(1) != chance
    return tag(
        ".tf-stack",
        steps,
        is_harmless and tag("p", _("That is the chance to hit. Some of those hits deal no damage.")),
    )


def _by_the_lead(sides: int, lead: int, strike: Strike) -> Child:
    polynomial, shown = win_chance(sides, lead), str(lead).replace("-", "−")
    chance = polynomial.subs(L, lead)
    if strike.least_margin:
        said = _(
            "The lead L is what the attacker adds to the dice, less what the target adds: {lead}.", lead=shown
        )
    else:
        said = _(
            "The lead L is how far ahead the attacker starts, plus 1 for winning ties: {lead}.", lead=shown
        )
    result = tag("b", f"{chance} = {percent(float(chance), 1)}")
    return [
        tag("p", said),
        tag("p", _("Of the {rolls} ways in which the four dice can fall, this many win:", rolls=sides**4)),
        typeset(winning_ways(sides, lead), order="none"),
        tag("p", _("As a chance, for this lead and those near it:")),
        typeset(polynomial),
        tag("p", rich(_("With the lead put in: {chance}"), chance=result)),
    ]


def _by_coefficients(state: GrailState, strike: Strike, attacker: int, target: int) -> Child:
    """For criticals, or other dice, where each check is still its dice and a fixed amount."""
    pairs = (attacker, strike.check), (target, strike.defense)
    functions = []
    for (who, recipe), results in zip(pairs, check_odds(state, strike, attacker, target), strict=True):
        critical = state.sheets[who].critical
        rolled = signed_sum([(1, with_criticals(dice, critical)) for dice in recipe.dice], 0)
        if results.shape != rolled.shape:
            return tag(
                "p", _("These checks do more than add to the dice, so there is no closed form to show.")
            )
        functions.append(check_function(recipe.dice, critical, results.lowest - rolled.lowest))
    chance = margin_odds(state, strike, attacker, target).at_least(strike.least_margin)
    said = _(
        "The chance to hit is the sum of the coefficients of a(x)·d(1/x), from the power {least} up: {chance}"
    )
    return [
        tag("p", _("In each of these, the coefficient of a power of x is the chance of that result.")),
        (typeset(named(letter, function)) for letter, function in zip("ad", functions, strict=True)),
        tag("p", rich(said, least=strike.least_margin, chance=tag("b", percent(chance, 1)))),
        any(state.sheets[who].critical for who, _recipe in pairs)
        and tag(
            "p.tf-hint",
            _("The figures follow six criticals in a row, and are off by under one in a million."),
        ),
    ]


def typeset(expr: object, order: str | None = None) -> Markup:
    return tag(".tf-scroll", Markup(mathml(expr, order)), tabindex=0, role="group", aria_label=_("Formula"))
