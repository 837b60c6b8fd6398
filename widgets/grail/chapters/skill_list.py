"""The built-in skills, each with what it does."""

from markupsafe import Markup

from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.skill import TIMINGS
from threefronts.rules.language import Catalog
from threefronts.widgets.grail.prompts import effects
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import tag

_ = Catalog(__name__)


def skill_list() -> Markup:
    cards = (
        tag(
            "li",
            tag("b", GAME.catalog.later(skill.name)),
            tag(
                "span",
                chip(TIMINGS[skill.timing]),
                " ",
                skill.noble_phantasm and chip(_("Noble Phantasm"), "warn"),
            ),
            tag("span", effects(skill)),
        )
        for skill in GAME.skills
    )
    return tag(".tf", tag("ul.tf-grail-skills", cards))
