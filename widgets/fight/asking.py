"""The reader's say in which skills they are asked about. Controls call `ask_always` and `ask_about`."""

from threefronts.rules.core.fight import Fight
from threefronts.rules.effects.choices import Chance
from threefronts.rules.language import Catalog
from threefronts.widgets.effects.words import wording_for
from threefronts.widgets.kit.controls import fold_out, segmented, switch
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.kit.panel import act

_ = Catalog(__name__)

_WAYS = {None: _.later("Ask"), True: _.later("Leave to tactics"), False: _.later("Do not offer")}
"""By the skill's value in `Fight.unasked_skills`."""


def on_offer(fight: Fight) -> list[str]:
    """The skills that the open question is about, if the reader may decline them."""
    chance = fight.question and fight.question.about
    if not isinstance(chance, Chance) or not chance.is_optional:
        return []
    return list(dict.fromkeys(move.skill for move in chance.moves()))


def stop_asking(fight: Fight) -> Child:
    if fight.asks_always or not (skills := on_offer(fight)):
        return None
    hint = tag("p.tf-hint", _("This holds for all your fighters. You can change it under Players."))
    return fold_out(_("Asked too often?"), tag(".tf-stack", _switches(fight, skills), hint))


def asking_settings(fight: Fight) -> Child:
    hint = _("While this is off, a skill is not offered where it would gain next to nothing.")
    return tag(
        ".tf-stack",
        tag(
            "div",
            switch(_("Ask at every chance"), fight.asks_always, act("ask_always")),
            tag("p.tf-hint", hint),
        ),
        not fight.asks_always and _switches(fight, list(fight.unasked_skills)),
    )


def _switches(fight: Fight, skills: list[str]) -> Child:
    label = wording_for(fight.encounter).source
    return [
        tag(
            "div",
            segmented(label(name), fight.unasked_skills.get(name), _WAYS, act("ask_about", name)),
            data_key=name,
        )
        for name in skills
    ]
