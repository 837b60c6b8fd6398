"""The closed form of the chance to hurt, with one pair's numbers put in."""

from markupsafe import Markup

from threefronts.rules.core.mathml import mathml
from threefronts.rules.language import Catalog
from threefronts.rules.occult.closed_form import e, edge_of, hit_formula
from threefronts.rules.occult.odds import landed_damage
from threefronts.rules.occult.roster import OccultEncounter
from threefronts.rules.occult.state import OccultState
from threefronts.widgets.kit.markup import Child, percent, signed, tag

_ = Catalog(__name__)


def closed_form(encounter: OccultEncounter, attacker: int, target: int, attack_type: str) -> Child:
    state = OccultState(encounter)
    declared = state.roster.usual_attacks(attacker).get(attack_type)
    if declared is None:
        return tag(
            "p", _("{name} has no basic attack of this kind.", name=encounter.combatants[attacker].name)
        )
    edge = edge_of(state, attacker, declared, target)
    if edge is None:
        return tag("p", _("There is a closed form only while each check adds 2d6 to a fixed number."))
    formula = hit_formula(edge, encounter.rulings.ties)
    hits, pierces = formula.subs(e, edge), landed_damage(state, attacker, declared, target).at_least(1)
    opening = _(
        "Call the attacker's stat minus the defender's e. Near e = {edge}, the chance to hit is:",
        edge=signed(edge),
    )
    closing = _(
        "Here that is {hits}. The damage roll gets past ward and reduction with chance {pierces}, so the "
        "chance to hurt is {hurts}, or {share}.",
        hits=hits,
        pierces=pierces,
        hurts=hits * pierces,
        share=percent(float(hits * pierces), 1),
    )
    typeset = tag(
        ".tf-scroll",
        Markup(mathml(formula, order="none")),
        tabindex=0,
        role="group",
        aria_label=_("Chance to hit"),
    )
    return tag(".tf-stack.tf-occult-derivation", tag("p", opening), typeset, tag("p", closing))
