"""Skills as cards, each with what it does."""

from dataclasses import replace

from markupsafe import Markup

from threefronts.rules.grail.manifest import GAME
from threefronts.rules.grail.roster import GrailEncounter
from threefronts.rules.grail.skill import TIMINGS, Skill
from threefronts.rules.language import Catalog
from threefronts.rules.samples import sample
from threefronts.widgets.grail.prompts import effects
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import tag

_ = Catalog(__name__)


def _deeds(encounter: GrailEncounter, skill: Skill) -> str:
    """Whatever its timing."""
    return effects(encounter, replace(skill, timing="main"))


def skill_list() -> Markup:
    """The book's made-up attacks and heals."""
    encounter = sample("grail", "bridge")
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
            tag("span", _deeds(encounter, skill)),
        )
        for skill in GAME.skills
        if skill.effect
    )
    return tag(".tf", tag("ul.tf-grail-skills", cards))
