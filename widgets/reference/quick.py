"""A game's quick reference: every rule in a line, the rulings, and what the source leaves out."""

from markupsafe import Markup

from threefronts.rules.core.keys import keys_of
from threefronts.rules.language import Catalog
from threefronts.widgets.game_panel import edition_rulings
from threefronts.widgets.kit.controls import chip
from threefronts.widgets.kit.markup import Child, tag
from threefronts.widgets.rulebook import (
    BOOK_STANDINGS,
    Ruling,
    line_standing,
    rule_link,
    rulebook_for,
    ruling_value,
    standing_badge,
)

_ = Catalog(__name__)


def entries(rows: list[tuple[Child, Child]]) -> Markup:
    return tag("dl.tf-entries", (tag("div", tag("dt", name), tag("dd", text)) for name, text in rows))


def rules_in_brief(game_id: str) -> Markup:
    rules = rulebook_for(game_id).rules
    return entries([([rule_link(r.id), " ", standing_badge(line_standing(r))], r.line) for r in rules])


def rulings_in_brief(game_id: str) -> Markup:
    rulings = edition_rulings(game_id)

    def setting(ruling: Ruling) -> Child:
        key = keys_of(rulings.__class__)[ruling.name]
        value = getattr(rulings, ruling.name)
        words = {"name": key.label, "value": ruling_value(key, value)}
        if value == key.default:
            return tag("p", chip(_("{name}: {value}, unless the GM changes it", **words)))
        return tag("p", chip(_("{name}: {value}, in this edition", **words), "warn"))

    return entries(
        [
            (rule_link(r.rule), [tag("p", r.text), r.name and setting(r), tag("p.tf-reason", r.reason)])
            for r in rulebook_for(game_id).rulings
        ]
    )


def not_covered(game_id: str) -> Markup:
    return tag("ul.tf-gaps", (tag("li", gap) for gap in rulebook_for(game_id).not_covered), id="not-covered")


def standings() -> Markup:
    return entries([(standing_badge(standing), standing.value[1]) for standing in BOOK_STANDINGS])
